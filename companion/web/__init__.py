"""The Flask app, which app.py puts together. No rules live here.

pages/, api/  home, set-up, joining, groups, history and files; the JSON API
games/        each game's forms, views and words
pad/          what every game's pad shares
http/         cookies, headers, limits, languages and error pages
"""
