"""Taking a seat at a table, and renewing the links that invite people to it."""
