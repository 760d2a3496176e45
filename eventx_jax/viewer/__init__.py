"""The pages that show events and incidents. They take plain records, so a document can draw itself."""
