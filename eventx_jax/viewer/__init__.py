"""The page that shows documents. It takes plain records, so a document can draw itself."""
