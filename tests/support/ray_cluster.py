"""Converts a crawl on a two-node Ray cluster, and kills one node while it holds a task. Run by test_batch_ray.py."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from ray.cluster_utils import Cluster

import semdom
from crawls import command, wait_until


class Stalling:
    """A tokenizer that hangs on the doomed node, in the middle of a task, and on the other waits for that."""

    def __init__(self, marker):
        self.marker = marker

    def encode_ordinary(self, text):
        if "DOOMED_NODE" in os.environ and "0" in text.partition("\n")[0]:
            self.marker.touch()
            time.sleep(600)
        while "Page 100" in text and not self.marker.exists():
            time.sleep(0.01)
        return text.split()


def main(crawl, page, folder):
    cluster = Cluster()
    node = {"num_cpus": 1, "object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}
    quick = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 200, "health_check_failure_threshold": 10}
    try:
        cluster.add_node(**node, include_dashboard=False, no_monitor=True, _system_config=quick)
        doomed = cluster.add_node(**node, env_vars={"DOOMED_NODE": "1"})
        marker = folder / "stalled"

        def kill():
            wait_until(marker.exists)
            cluster.remove_node(doomed, allow_graceful=False)

        threading.Thread(target=kill, daemon=True).start()
        options = {"as_": "jsonl", "shard_size": 10, "max_tokens": 999, "tokenizer": Stalling(marker)}
        semdom.convert_batch(crawl, folder / "ray", ray=cluster.address, **options)
        subprocess.run(command(page, "--out", folder / "command", "--ray", cluster.address), check=True)
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
