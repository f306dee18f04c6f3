//! Test results as JUnit XML.

use super::suites::SuiteReport;
use super::testing::{TestResult, Verdict};
use crate::Fault;
use crate::runtime::write_atomically;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::path::Path;

/// Writes the results of some test files as JUnit XML. Fails if the file cannot be written.
pub fn write_junit(reports: &[SuiteReport], path: &Path) -> Result<(), Fault> {
    let mut document = Report::unnamed();
    for report in reports {
        let mut suite = TestSuite::new(&report.path);
        for test in &report.tests {
            suite.add_test_case(test_case(test, &report.path));
        }
        document.add_test_suite(suite);
    }
    let xml = document
        .to_string()
        .map_err(|cause| Fault::in_file(path.display(), cause))?;
    write_atomically(path, xml.as_bytes())
}

fn test_case(test: &TestResult, file: &str) -> TestCase {
    let status = match &test.verdict {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Pending => TestCaseStatus::skipped(),
        Verdict::Failed(fault) => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(fault.message());
            status.set_description(fault.to_string());
            status
        }
    };
    let mut case = TestCase::new(&test.name, status);
    case.set_classname(file);
    case.set_time(test.time);
    case.extra.insert("file".into(), file.into());
    let line = test.line.to_string();
    case.extra.insert("line".into(), line.into());
    case
}
