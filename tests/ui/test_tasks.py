import gc
import threading
import weakref

from PySide6.QtCore import QObject

from ui.tasks import Tasks


class Ring:
    def __init__(self):
        self.itself = self


def test_garbage_is_never_freed_on_the_worker_thread(qtbot):
    parent, freed_on, done = QObject(), [], []
    tasks = Tasks(parent)

    def make_garbage():
        weakref.finalize(Ring(), lambda: freed_on.append(threading.current_thread()))
        for _ in range(20_000):
            Ring()

    tasks.run(make_garbage, done.append, done.append)
    qtbot.waitUntil(lambda: bool(done))
    gc.collect()
    tasks.close()
    assert freed_on == [threading.main_thread()]
    assert gc.isenabled()
