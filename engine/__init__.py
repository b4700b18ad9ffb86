"""The rules: no Discord, SQL, pictures, clock or global randomness."""
