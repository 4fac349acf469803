"""What each job is given."""
