"""The pages, forms and words of Eons."""
