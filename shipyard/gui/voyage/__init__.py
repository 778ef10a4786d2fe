"""These widgets make up a voyage's page, where it is planned and played."""
