//! Evaluating on demand finds what full evaluation finds, and does no more than it must.

use enumgen_tablegen::{Demand, Result};

use crate::query;

const PRELUDE: &str =
    "class Enum<string n> { string name = n; assert !ne(n, \"bad\"), \"a bad name\"; }
                       class Holder<Enum e> { Enum held = e; }\n";

fn names(source: &str, demand: Demand<'_>) -> Result<String> {
    query(&format!("{PRELUDE}{source}"), demand, |records| {
        let names = records.derived_from("Enum")?.into_iter().map(|record| record.get("name"));
        Ok(names.collect::<Result<Vec<&str>>>()?.join(" "))
    })
}

#[test]
fn finds_every_anonymous_record() {
    for (source, expected) in [
        (r#"def a : Enum<"named">; def : Enum<"nameless">;"#, "named nameless"),
        (r#"def a : Holder<Enum<"argument">>;"#, "argument"),
        (r#"def a { list<Enum> unread = [Enum /* apart */ <"field">]; }"#, "field"),
        (r#"class Unused { Enum e = Enum<"constant">; }"#, "constant"),
        (r#"class Unused<Enum e = Enum<"default">>;"#, "default"),
        (
            r#"class M<string n> { Enum e = Enum<n>; } class N<string n> : M<n # "!">; def a : N<"inherited">;"#,
            "inherited!",
        ),
        (r#"class M<string n> { Enum e = Enum<n>; } class N { M m = M<"nested">; }"#, "nested"),
        (
            r#"class M<string n> { Enum e = Enum<n>; } def a : M<"overridden"> { let e = ?; }"#,
            "overridden",
        ),
        (
            r#"class M { string n = "early"; Enum e = Enum<n>; } def a : M { let n = "late"; }"#,
            "late",
        ),
        (r#"defvar unused = Enum<"variable">;"#, "variable"),
        (r#"let held = Enum<"let"> in def a : Holder<?>;"#, "let"),
        (r#"foreach n = ["x", "y"] in { defvar e = Enum<n>; def n : Holder<e>; }"#, "x y"),
        (
            r#"multiclass M<Enum e> { def a : Holder<e>; } multiclass N { defm b : M<Enum<NAME>>; } defm c : N;"#,
            "c",
        ),
        (r#"multiclass M { def a; } foreach n = ["t"] in defm n : M, Holder<Enum<n>>;"#, "t"),
        (r#"class Later; class Later : Enum<"forward">; def a { Later l = Later<>; }"#, "forward"),
        (
            r#"class M<int n> { Enum e = !if(n, Enum<"if" # n>, Enum<"else" # n>); } def a : M<1>;"#,
            "if1",
        ),
        (
            r#"class M<int n> { Enum e = !cond(n: Enum<"a" # n>, 1: Enum<"b" # n>); } def a : M<1>;"#,
            "a1 b1",
        ),
        (
            r#"class M<string n> { Enum e = !cond(!eq(n, "bad"): Enum<"ok">, 1: Enum<n>); } def a : M<"bad">;"#,
            "ok",
        ),
        (
            r#"multiclass M<int n> { def a : Holder<!cond(n: Enum<"a" # n>, 1: Enum<"b" # n>)>; } defm x : M<1>;"#,
            "a1 b1",
        ),
        (
            r#"foreach n = [1] in def a : Holder<!cond(n: Enum<"a" # n>, 1: Enum<"b" # n>)>;"#,
            "a1 b1",
        ),
        (
            r#"multiclass M<list<Enum> l> { def a; } defm x : M<!foreach(n, [1], !cond(n: Enum<"a" # n>, 1: Enum<"b" # n>))>;"#,
            "a1 b1",
        ),
        (
            r#"class F<int n> : Enum<"f" # n> { int v = 0; }
               class G<int n> { int v = !cond(!ge(n, 0): F<n>.v, 1: !if(n, G<!sub(n, 1)>.v, 0)); }
               def a { int v = G<2>.v; }"#,
            "f2 f1 f0",
        ),
        (
            r#"class K; def a { K k = K<>; } def b : Enum<"seen" # !size(!instances<K>())>;"#,
            "seen1",
        ),
    ] {
        assert_eq!(names(source, Demand::Everything).unwrap(), expected, "{source}");
        assert_eq!(names(source, Demand::Classes(&["Enum"])).unwrap(), expected, "{source}");
    }
}

#[test]
fn a_mistake_that_could_hide_a_record_is_an_error() {
    for (source, message) in [
        (r#"def a : Emun<"x">;"#, "there is no class `Emun`"),
        (r#"def a : Holder<Emun<"x">>;"#, "there is no class `Emun`"),
        (r#"class Unused : Emun<"x">;"#, "there is no class `Emun`"),
        (r#"def a : Enum<"bad">;"#, "assertion failed: a bad name"),
        (r#"def a : Holder<Enum<"bad">>;"#, "assertion failed: a bad name"),
        (r#"def a : Enum<"x"> { int unread = nothing; }"#, "`nothing` is not defined"),
        (
            r#"def a { int x = 1; def b : Enum<"swallowed">; }"#,
            "expected a field, `let` or `}`, found `def`",
        ),
        (
            r#"class Plain : Enum<"p">; def a { int x = 1; def b : Plain; }"#,
            "expected a field, `let` or `}`, found `def`",
        ),
        (r#"assert 0, "at the top";"#, "assertion failed: at the top"),
    ] {
        assert_eq!(names(source, Demand::Classes(&["Enum"])).expect_err(source).message(), message);
    }
}

#[test]
fn leaves_alone_what_is_not_needed() {
    let source = r#"class Costly<int n> : Enum<"e"> { int unread = !div(1, n); }
                    def other { int unread = !div(1, 0); }
                    def a : Costly<0>;"#;
    assert_eq!(names(source, Demand::Classes(&["Enum"])).unwrap(), "e");
    assert_eq!(names(source, Demand::Everything).unwrap_err().message(), "division by zero");
}

#[test]
fn follows_a_chain_that_is_longer_than_the_recursion_limit() {
    let chain: String =
        (1..=5000).map(|n| format!("def d{n} {{ int v = !add(d{}.v, 1); }}\n", n - 1)).collect();
    let source = format!("def d0 {{ int v = 0; }} {chain} def e : Enum<!cast<string>(d5000.v)>;");
    assert_eq!(names(&source, Demand::Classes(&["Enum"])).unwrap(), "5000");
}

#[test]
fn a_query_runs_once_though_it_reads_the_end_of_a_long_chain() {
    let link = |n: u32| {
        let previous = n - 1;
        format!(
            "defvar v{n} = d{previous}.v; class C{n} {{ int v = !add(v{n}, 1); }} def d{n} : C{n};"
        )
    };
    let source = format!("def d0 {{ int v = 0; }} {}", (1..=5000).map(link).collect::<String>());
    let mut runs = 0;
    let value = query(&source, Demand::Classes(&[]), |records| {
        runs += 1;
        records.def("d5000").unwrap().get::<u32>("v")
    });
    assert_eq!((value.unwrap(), runs), (5000, 1));
}

#[test]
fn a_class_that_was_not_demanded_is_listed_only_if_that_is_exact() {
    let source = r#"class Op; class Add : Op; class Mul<int n> : Op;
                    multiclass M { def _x : Mul<1>; } def a : Add; defm b : M; def : Add;
                    class Unread { Op op = Mul<2>; }"#;
    query(source, Demand::Classes(&[]), |records| {
        let (op, add) = (records.class("Op")?, records.class("Add")?);
        assert!(add.is_listable() && !op.is_listable());
        assert_eq!(format!("{:?}", add.records()?), "[a, anonymous_0]");
        records.class("Unread")?.fields()?;
        assert_eq!(format!("{:?}", op.defs()), "[a, b_x, anonymous_0]");
        assert_eq!(op.defs()[1].statement_span().to_string(), "test.td:2:68");
        Ok(())
    })
    .unwrap();
}

#[test]
fn asking_which_records_exist_evaluates_no_others() {
    let source = r#"class K; def k1 : K; def other { int unread = !div(1, 0); }
                    def early { list<K> all = !instances<K>(); bit later = !exists<K>("k2"); }
                    def k2 : K;
                    if !exists<K>("k2") then def e : Enum<!size(early.all) # !add(early.later, 0) # !size(!instances<K>())>;"#;
    assert_eq!(names(source, Demand::Classes(&["Enum"])).unwrap(), "102");
}

#[test]
fn instances_in_a_multiclass_or_a_loop_waits_for_its_record() {
    let source = r#"class K; multiclass M { def _a : K; def _b { list<K> l = !instances<K>(NAME); } }
                    defm x : M;
                    foreach n = ["y"] in { def n#_a : K; def n#_b { list<K> l = !instances<K>(n); } }
                    def x_late : K;"#;
    crate::check(source, "x_b.l = [x_a]; y_b.l = [y_a]");
}
