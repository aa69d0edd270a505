"""Learning the dictionaries, and scoring with them."""
