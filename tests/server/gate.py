"""A stand-in for the model."""

import threading


class Gate:
    """A model that holds on to any text that begins with "wait" until it is opened."""

    def __init__(self):
        self.opened, self.entered, self.batches = threading.Event(), threading.Event(), []

    def extract(self, documents):
        self.batches.append(texts := [each.text for each in documents])
        if texts[0].startswith("wait"):
            self.entered.set()
            assert self.opened.wait(60)
        if "poison" in texts:
            raise ValueError("poison")
        return documents
