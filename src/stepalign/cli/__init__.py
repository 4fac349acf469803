"""The `stepalign` command, one module a subcommand."""
