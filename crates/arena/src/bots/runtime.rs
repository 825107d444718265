//! Finds the interpreter or other executable that runs a bot.

use std::path::{Path, PathBuf, absolute};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// The first of these that works runs `.py` files. On Windows, a virtual environment has no `python3`, and the launcher
/// `py` is often all that is on the path.
const PYTHONS: [&str; 3] =
    if cfg!(windows) { ["python", "python3", "py"] } else { ["python3", "python", "py"] };

/// Python answers with a line for each. It imports nothing new, since it would look in the current folder for that,
/// among files that may be meant for the sandbox.
const QUESTION: &str = "import site, sys
print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')
print(site.ENABLE_USER_SITE and site.getuserbase() or '')
print(site.ENABLE_USER_SITE and site.getusersitepackages() or '')
print(*getattr(sys, 'stdlib_module_names', ['json', 'math', 'random', 'types', 'typing']))";

/// The parts of an installation of Python, Java or Node that it needs to run.
const INSTALLED_PARTS: [&str; 5] = ["bin", "lib", "lib64", "conf", "pyvenv.cfg"];

/// An executable, and what it needs of the disk outside the system's own folders.
#[derive(Clone, Debug)]
pub(super) struct Runtime {
    pub executable: PathBuf,
    pub needs: Vec<PathBuf>,
    /// Where `pip install --user` puts things, which Python cannot work out in a sandbox.
    pub user_base: Option<PathBuf>,
    /// The names of Python's own modules, with spaces between them.
    standard_modules: String,
}

impl Runtime {
    /// A program on the path, or at this path.
    pub fn named(program: &str) -> Result<Self, String> {
        let found = which::which(program).ok().and_then(|found| absolute(found).ok());
        let executable =
            found.ok_or_else(|| format!("there is no program `{program}`, or it may not be run"))?;
        let mut needs = vec![executable.clone()];
        if let Ok(real) = executable.canonicalize()
            && (real.ends_with("bin/java") || real.ends_with("bin/node"))
            && let Some(installation) = real.ancestors().nth(2)
        {
            needs.extend(parts_of(installation));
        }
        Ok(Self { executable, needs, user_base: None, standard_modules: String::new() })
    }

    /// The Python for `.py` files. It is looked for once.
    pub fn usual_python() -> Result<Self, String> {
        static FOUND: OnceLock<Option<Runtime>> = OnceLock::new();
        let found = FOUND.get_or_init(|| PYTHONS.iter().find_map(|program| Self::python(program).ok()));
        found
            .clone()
            .ok_or_else(|| format!("there is no working Python 3 on the path: tried {}", PYTHONS.join(", ")))
    }

    /// What is on the path may be only a shim or a launcher, so Python is asked where it really lives.
    pub fn python(program: &str) -> Result<Self, String> {
        let mut asking = Command::new(Self::named(program)?.executable);
        asking.args(["-X", "utf8", "-c", QUESTION]).stdin(Stdio::null());
        let output = asking.output().map_err(|error| format!("{program}: {error}"))?;
        let answer = String::from_utf8_lossy(&output.stdout);
        let lines: Vec<_> = answer.lines().collect();
        let [.., executable, prefix, base_prefix, user_base, user_packages, standard_modules] = lines[..]
        else {
            return Err(format!("`{program}` is not a working Python 3"));
        };
        let mut runtime = Self {
            executable: executable.into(),
            needs: vec![executable.into()],
            user_base: None,
            standard_modules: standard_modules.into(),
        };
        runtime.needs.extend(parts_of(Path::new(prefix)));
        runtime.needs.extend(parts_of(Path::new(base_prefix)));
        if let (Ok(user_base), Ok(user_packages)) = (absolute(user_base), absolute(user_packages)) {
            runtime.user_base = Some(user_base);
            runtime.needs.push(user_packages);
        }
        Ok(runtime)
    }

    /// The standard module that has the name of this file, if it is Python.
    pub fn module_hidden_by(&self, file: &Path) -> Option<&str> {
        let name = file.file_name()?.to_str()?.strip_suffix(".py")?;
        self.standard_modules.split_whitespace().find(|&module| module == name)
    }
}

fn parts_of(installation: &Path) -> [PathBuf; INSTALLED_PARTS.len()] {
    INSTALLED_PARTS.map(|part| installation.join(part))
}
