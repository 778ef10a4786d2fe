"""These widgets show a voyage's legs, its plot and its verdict, on every page that has them."""
