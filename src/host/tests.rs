use std::time::Duration;

use super::*;
use crate::testing::bare_host;

const MS: Duration = Duration::from_millis(1);

/// Reports every number, for ever, while holding `held`.
fn counting(host: &Host, held: &Arc<()>) -> Job<u32> {
    let held = Arc::clone(held);
    Job::spawn(host, |worker| async move {
        let _held = held;
        for number in 0.. {
            worker.report(number);
            pause().await;
        }
    })
}

#[test]
fn jobs_in_slices_take_turns_keep_to_the_time_and_end_when_dropped() {
    let ((host, slices), held) = (bare_host(), Arc::new(()));
    let jobs = [counting(&host, &held), counting(&host, &held)];
    assert_eq!(jobs[0].next(Duration::ZERO), None);

    assert_eq!(slices.work(&host.stopwatch(), MS), Some(Duration::ZERO));
    let [a, b] = jobs.map(|job| std::iter::from_fn(|| job.next(Duration::ZERO)).count());
    assert!(a > 1 && a.abs_diff(b) <= 1, "{a} {b}");

    assert_eq!((slices.work(&host.stopwatch(), MS), Arc::strong_count(&held)), (None, 1));
}

#[test]
fn a_sleeping_job_says_when_it_is_due() {
    let (host, slices) = bare_host();
    let job = Job::spawn(&host, |worker| async move {
        worker.sleep(MS * 50).await;
        worker.report(());
    });
    let rest = slices.work(&host.stopwatch(), MS * 10).unwrap();
    assert!((MS * 40..MS * 50).contains(&rest), "{rest:?}");
    assert_eq!((job.next(MS), job.next(MS * 60)), (None, Some(())));
}

#[test]
fn a_job_on_a_thread_goes_on_from_its_head_start() {
    let host = Host { jobs: Jobs::Threads, ..bare_host().0 };
    let job = Job::with_head_start(&host, MS, |worker| async move {
        for number in 0..1000 {
            worker.report((number, std::thread::current().id()));
            pause().await;
        }
    });
    let (numbers, threads): (Vec<_>, Vec<_>) =
        std::iter::from_fn(|| job.next(Duration::MAX)).unzip();
    assert!(numbers.into_iter().eq(0..1000));
    assert!(threads[0] == std::thread::current().id() && threads[999] != threads[0]);
}

fn behaves_as_storage(storage: &dyn Storage, folder: &Path) {
    let at = |name: &str| folder.join(name);
    storage.write_own(&at("a/one"), b"1").unwrap();
    storage.rename(&at("a/one"), &at("a/two")).unwrap();
    assert_eq!((storage.list(folder), storage.list(&at("a"))), (vec![at("a")], vec![at("a/two")]));
    assert!(storage.is_folder(&at("a")) && storage.is_same_file(&at("a/../a/two"), &at("a/two")));
    assert_eq!(
        [0, 1].map(|most| storage.read(&at("a/two"), most).unwrap()),
        [None, Some(b"1".into())]
    );
    assert_eq!(storage.link(Some(&at("a/level")), &at("hero")), "../hero");

    let mut claim = storage.claim(&at("note")).unwrap().unwrap();
    ["a long note", "short"].into_iter().for_each(|text| claim.set_text(text).unwrap());
    assert!(storage.claim(&at("note")).unwrap().is_none());
    drop(claim);
    assert_eq!(storage.claim(&at("note")).unwrap().unwrap().text().unwrap(), "short");

    storage.remove(&at("a/two")).unwrap();
    assert!(!storage.exists(&at("a/two")) && storage.read(&at("a/two"), 9).is_err());
}

#[test]
fn memory_behaves_as_storage() {
    behaves_as_storage(&Memory::default(), Path::new("/work"));
}

#[cfg(feature = "desktop")]
#[test]
fn the_disk_behaves_as_storage() {
    behaves_as_storage(&crate::reading::Disk, tempfile::tempdir().unwrap().path());
}

#[test]
fn only_a_port_is_a_device_with_a_digit() {
    assert_eq!(["NUL", "aux .ron", "Com1", "lpt².a.b"].map(is_device_name), [true; 4]);
    assert_eq!(["con1", "com", "lpt10", "console"].map(is_device_name), [false; 4]);
}
