"""The pages around the pad: home, set-up, joining, groups, history and files."""
