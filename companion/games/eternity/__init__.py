"""Private. Eternity, by Jim Dratwa and Cyril Blondel. Our rulings are in docs/rules.md."""
