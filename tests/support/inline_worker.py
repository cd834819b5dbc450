"""A worker that is no process, for tests of the coordinator that run dozens of batches."""

from semdom.batch.work import run_task


class InlineWorker:
    def __init__(self, packed_settings):
        self._settings = packed_settings

    def run(self, task):
        return run_task(task, self._settings)

    def start(self):
        pass

    def close(self):
        pass
