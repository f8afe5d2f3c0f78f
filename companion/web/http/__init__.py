"""What any request goes through: cookies, access, headers, limits, languages and errors."""
