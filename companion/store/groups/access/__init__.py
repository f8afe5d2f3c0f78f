"""Who may see and write what. Every look-up by token is here or in evenings/access.py."""
