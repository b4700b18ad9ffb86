"""All the SQL, and its migrations."""
