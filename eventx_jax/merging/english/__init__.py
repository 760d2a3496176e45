"""What merging reads from English text. Only a pile that holds some imports this."""
