"""Tools in which people label spans and draw links between them: doccano and Label Studio."""
