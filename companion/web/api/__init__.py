"""The JSON API, and the OpenAPI document that its models make. docs/api.md is its manual."""
