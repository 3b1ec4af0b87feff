"""The exercises of chapter 09, one in each file."""
