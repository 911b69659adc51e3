"""The `belote` command: one file for each subcommand."""
