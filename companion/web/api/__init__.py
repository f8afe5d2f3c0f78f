"""The JSON API, and the OpenAPI document generated from it. docs/api.md is its manual."""
