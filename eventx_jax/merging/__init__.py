"""From the accounts in many documents to one row for each real incident."""
