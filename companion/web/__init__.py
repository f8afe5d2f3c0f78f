"""Private. The Flask app: pages, forms and the JSON API. No rules live here."""
