"""The pages for learning Eternity: a practice round, its hints, and the review of a round."""
