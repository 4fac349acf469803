"""Where the wearer looks."""
