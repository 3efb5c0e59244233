//! A report of a sanitizer or of valgrind is a verdict of its own.

use serde_json::json;

use crate::support::Sandbox;

/// Prints the right board, after making the error that `K` names.
const PROGRAM: &str = r#"#include <stdio.h>
#include <stdlib.h>
char *make(void) { return malloc(4); }
void poke(char *p, int at) { p[at] = 1; }
int main(int count, char **words) {
  char *p = make(), k = getenv("K")[0];
  for (int line = 0; line < 500; line++) fputs("debugging\n", stderr);
  if (k == 'o') poke(p, 4);
  if (k == 'u') count += 2147483647;
  if (k == 'n' && p[1] == 7) count++;
  if (k != 'l') free(p);
  if (k == 'f') poke(p, 0);
  if (k == 'd') free(p);
  p = NULL;
  return puts("\x23") < 0;
}
"#;

#[test]
#[ignore = "needs valgrind"]
fn the_kind_the_function_and_the_line_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", PROGRAM).write("t/a-in.snk", "#\n").write("t/a-ref.snk", "#\n");
    sandbox
        .shell("cc -g a.c -o plain && cc -g -fsanitize=address,undefined a.c -o checked")
        .exits(0);
    let (checked, valgrind) = ("./checked", "valgrind -q ./plain");
    let case = |program: &str, letter: char, code| {
        let script = format!("K={letter} $SNAKE test t --json --io stdout -- {program}");
        sandbox.shell(&script).json(code)["cases"][0].take()
    };
    for (programs, letter, kind, function, line) in [
        (&[checked, valgrind][..], 'l', "leak", Some("make"), 3),
        (&[checked, valgrind], 'o', "overflow", Some("poke"), 4),
        (&[checked, valgrind], 'f', "use-after-free", Some("poke"), 4),
        (&[checked, valgrind], 'd', "double-free", Some("main"), 13),
        (&[checked], 'u', "undefined", None, 9),
        (&[valgrind], 'n', "unset", Some("main"), 10),
    ] {
        for program in programs {
            let case = case(program, letter, 1);
            assert_eq!(case["verdict"], "memory-error", "{program}: {case}");
            let expected =
                json!({ "kind": kind, "function": function, "file": "a.c", "line": line });
            assert_eq!(case["memory_error"], expected, "{program}");
        }
    }
    for program in [checked, valgrind] {
        assert_eq!(case(program, 'x', 0)["verdict"], "passed");
    }
}
