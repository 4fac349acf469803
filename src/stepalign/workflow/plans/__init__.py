"""One class a rule, whose attributes are all that its job is given. They group as the library does."""
