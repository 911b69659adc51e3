"""What `belote doctor` checks outside the store."""
