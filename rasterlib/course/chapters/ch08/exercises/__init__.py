"""The exercises of chapter 08, one in each file."""
