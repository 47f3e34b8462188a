"""The Textual app: its screens, one board widget, the layouts, the painting and the cursor."""
