"""What people take away: scores, exports, review pages, search and the contact sheet."""
