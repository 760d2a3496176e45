"""Find places in English text. Only a text that holds some English imports this."""
