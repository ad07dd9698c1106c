"""The explainer's page: its states, its controls, and the panels that the notebook's cells show."""
