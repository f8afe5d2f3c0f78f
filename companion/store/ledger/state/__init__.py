"""What a table's entries add up to: its state under the rules, and the rows derived from it."""
