"""What an operator decides and sees. It needs only the store, so a command can use it too."""
