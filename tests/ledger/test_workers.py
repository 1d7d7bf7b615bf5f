import os
import signal
import stat
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from driving import NO_ROOT, SLOW, claim_file, contents, finish, heed_ctrl_c, is_running, posix_only, start, wait_until

import exactcheck
from exactcheck import InputError
from exactcheck.derived.rules import enumerate as rule
from exactcheck.ledger.options import NoAnswer, Options
from exactcheck.ledger.process import retire
from exactcheck.ledger.workers import Workers

LOOPBACK = "127.0.0.1:0"
LARGE = NO_ROOT.format(3000)


def act(how):
    if how == "crash":
        psutil.Process().kill()
    if how == "hang":
        sum(range(10**15))  # one call into C, which sees no signal and lets no other thread run
    if how == "raise":
        raise ZeroDivisionError("a bug")
    if isinstance(how, Path) and not how.exists():
        how.write_text(str(os.getpid()))
        time.sleep(600)
    print("noise on standard output", flush=True)
    return "done"


def test_a_failing_job_takes_no_other_with_it():
    jobs = ["crash", "fine", "hang", "fine", "raise", "fine"]
    with Workers(Options(jobs=2)) as workers:
        results = dict(workers.each(act, jobs, timeout=1))
    assert [results[position] for position in (1, 3, 5)] == ["done"] * 3
    for position, cause in {0: "died", 2: "timeout of 1 s", 4: "ZeroDivisionError: a bug"}.items():
        assert isinstance(results[position], NoAnswer) and cause in str(results[position])


def test_a_lost_chunk_stops_the_whole_map():
    with Workers(Options(jobs=2)) as workers:
        assert list(workers.map(abs, range(-30, 0))) == list(range(30, 0, -1))
        with pytest.raises(NoAnswer):
            list(workers.map(act, ["fine", "crash", "fine"]))


def test_a_job_whose_process_is_killed_is_tried_again(tmp_path):
    with Workers(Options(jobs=1)) as workers, ThreadPoolExecutor() as threads:
        results = threads.submit(list, workers.map(act, [tmp_path / "pid"]))
        psutil.Process(running_pid(tmp_path / "pid")).kill()
        assert results.result() == ["done"]


def running_pid(path):
    return int(wait_until(lambda: path.exists() and path.read_text()))


def test_leaving_stops_what_is_running(tmp_path):
    with Workers(Options(jobs=2)) as workers:
        assert next(workers.each(act, [tmp_path / "pid", "fine"], None)) == (1, "done")
        pid = running_pid(tmp_path / "pid")
    assert not psutil.pid_exists(pid)


def test_a_worker_does_not_listen_on_its_standard_input():
    """On Windows that would hang its import of numpy."""
    with Workers(Options(jobs=1)) as workers:
        (standard_input,) = workers.map(os.fstat, [0])
    assert stat.S_ISCHR(standard_input.st_mode)


def test_work_stops_even_if_leaving_is_broken_off(tmp_path, monkeypatch):
    def second_ctrl_c(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), Workers(Options(jobs=2)) as workers:
        next(workers.each(act, [tmp_path / "pid", "fine"], None))
        worker = psutil.Process(running_pid(tmp_path / "pid"))
        monkeypatch.setattr(Future, "cancel", second_ctrl_c)
    assert wait_until(lambda: not is_running(worker))


def test_a_timeout_yields_unknown_and_spares_the_other_claims(tmp_path):
    run = exactcheck.run(claim_file(tmp_path / "p.toml", slow=SLOW, quick="1 < 2"), tmp_path / "out", timeout=1)
    assert [outcome.verdict for outcome in run.all_outcomes] == ["unknown", "proved"]
    assert "timeout" in run.all_outcomes[0].reason


def test_a_timeout_loses_no_earlier_certificate(tmp_path):
    paper = claim_file(tmp_path / "p.toml", a=NO_ROOT.format(1500))
    assert exactcheck.run(paper, tmp_path / "out")
    before = contents(tmp_path / "out")
    retire()  # a warm worker remembers the enumeration, and might answer before it is stopped
    assert not exactcheck.run(paper, tmp_path / "out", timeout=1e-6)
    assert exactcheck.run(paper, tmp_path / "out").all_outcomes[0].reused
    assert contents(tmp_path / "out") == before


def test_a_script_needs_no_main_guard(tmp_path):
    claim_file(tmp_path / "p.toml", a="1 < 2", b="2 < 3")
    (tmp_path / "script.py").write_text("import exactcheck\nprint(bool(exactcheck.run('p.toml', jobs=2)))")
    assert finish(program=["script.py"], cwd=tmp_path) == (0, "True\n", "")


def test_workers_import_nothing_from_the_current_folder(tmp_path):
    claim_file(tmp_path / "p.toml", a="1 < 2")
    (tmp_path / "flint.py").write_text("raise SystemExit")
    assert finish("run", "p.toml", program=["-P", "-m", "exactcheck"], cwd=tmp_path)[0] == 0


def test_threads_get_right_answers():
    def verdict(n):
        return exactcheck.prove(f"exp({n}) < 1000", timeout=60 if n % 6 == 0 else None).verdict

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(verdict, range(14))) == ["proved"] * 7 + ["refuted"] * 7  # log(1000) = 6.9


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": LOOPBACK}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **settings) as cluster:
        yield cluster


def test_a_cluster_that_loses_a_worker_writes_the_same_bytes(cluster, tmp_path):
    claims = {f"c{n}": f"forall a in 1..300, b in 1..300: (a*b) % {n} < 20" for n in range(10, 34)}
    paper = claim_file(tmp_path / "p.toml", **claims)
    local = exactcheck.run(paper, tmp_path / "local")
    with ThreadPoolExecutor() as threads:
        remote = threads.submit(exactcheck.run, paper, tmp_path / "remote", scheduler=cluster.scheduler_address)
        victim = psutil.Process(cluster.workers[0].pid)
        wait_until(victim.children)  # it has taken a claim
        victim.kill()
        assert not remote.done()
        assert remote.result() == local
    assert {outcome.verdict for outcome in local.all_outcomes} == {"proved", "refuted"}
    assert contents(tmp_path / "remote") == contents(tmp_path / "local")


def test_a_timeout_and_a_crash_on_a_cluster_are_no_answers(cluster):
    with Workers(Options(scheduler=cluster.scheduler_address)) as workers:
        results = dict(workers.each(act, ["hang", "crash", "fine"], timeout=1))
    assert [isinstance(results[position], NoAnswer) for position in range(3)] == [True, True, False]


def test_leaving_stops_what_is_running_on_a_cluster(cluster, tmp_path):
    with Workers(Options(scheduler=cluster.scheduler_address)) as workers:
        workers._submit(act, tmp_path / "pid", None)
        worker = psutil.Process(running_pid(tmp_path / "pid"))
    assert wait_until(lambda: not is_running(worker))


@posix_only
def test_ctrl_c_stops_what_is_running_on_a_cluster(cluster, tmp_path):
    def busy():
        children = [child for each in cluster.workers.values() for child in psutil.Process(each.pid).children()]
        return [
            child for child in children if child.cpu_times().user > spent.setdefault(child, child.cpu_times().user) + 1
        ]

    spent, paper = {}, claim_file(tmp_path / "p.toml", a=SLOW, b=SLOW)
    with start("run", paper, "--scheduler", cluster.scheduler_address, cwd=tmp_path, preexec_fn=heed_ctrl_c) as process:
        try:
            workers = wait_until(busy)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert wait_until(lambda: not any(map(is_running, workers)))


def test_the_chunks_of_one_enumeration_give_the_same_certificate_wherever_they_run(cluster, monkeypatch):
    alone, mapped, original = exactcheck.prove(LARGE, jobs=1), [], Workers.map
    monkeypatch.setattr(rule, "_all_false", rule._all_false.__wrapped__)  # or the first result would be recalled
    monkeypatch.setattr("exactcheck.ledger.spread._START_SECONDS", 0)
    monkeypatch.setattr(Workers, "map", lambda *arguments: mapped.append(1) or original(*arguments))
    for where in ({"jobs": 2}, {"scheduler": cluster.scheduler_address}):
        assert exactcheck.prove(LARGE, **where) == alone and alone
        assert mapped
        mapped.clear()


def test_a_scheduler_without_dask_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="'cluster' extra"):
        Workers(Options(scheduler=LOOPBACK))


@pytest.mark.parametrize("address", ["tpc://127.0.0.1:0", "tcp://127.0.0.1", "127.0.0.1:port"])
def test_a_malformed_address_is_bad_input(address):
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="cannot use the Dask scheduler"):
        Workers(Options(scheduler=address))
