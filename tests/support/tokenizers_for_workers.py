"""Every worker that is sent one of these imports this module, so it imports next to nothing itself."""

import os


class Words:
    def encode_ordinary(self, text):
        return text.split()


class Deadly(Words):
    def encode_ordinary(self, text):
        if "Café 13" in text:
            os._exit(70)
        return text.split()
