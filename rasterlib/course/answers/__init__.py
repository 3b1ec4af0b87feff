"""Finding a learner's answers in their saved notebooks, loading them, and marking them."""
