"""Levels as text: files, packs, codes and shared games."""
