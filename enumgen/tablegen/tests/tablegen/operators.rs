//! Every operator, folded at once and folded late.

use crate::check;

const PRELUDE: &str = r#"
    class Unit { int lanes = 4; }
    class Vector : Unit;
    def alu : Unit;
    def simd2 : Vector { let lanes = 2; }
    def simd16 : Vector { let lanes = 16; }
    def mov;
    defvar call = (mov:$op 7:$src, "r":$dst);
"#;

/// The type, an expression in which `two` is 2 and `word` is "lane", and its value.
const CASES: &[(&str, &str, &str)] = &[
    ("int", "!add(two, 3, 4)", "9"),
    ("int", "!add(0x7fffffffffffffff, two)", "-9223372036854775807"),
    ("int", "!sub(two, 5)", "-3"),
    ("int", "!mul(two, two, -3)", "-12"),
    ("int", "!div(-9, two)", "-4"),
    ("int", "!and(7, two, 3)", "2"),
    ("int", "!or(two, 0b101)", "7"),
    ("int", "!xor(two, 3)", "1"),
    ("int", "!not(two)", "0"),
    ("int", "!shl(3, two)", "12"),
    ("int", "!sra(-16, two)", "-4"),
    ("int", "!srl(-1, !add(two, 60))", "3"),
    ("int", "!logtwo(!mul(two, 9))", "4"),
    (
        "list<bit>",
        "[!eq(two, 2), !ne(word, \"lane\"), !lt(two, 3), !le(word, \"a\"), !gt(two, 2), !ge(two, 2)]",
        "[1 0 1 0 0 1]",
    ),
    ("bit", "!eq(!if(two, alu, simd2), alu)", "1"),
    ("string", "!if(!eq(two, 2), word, \"no\")", "'lane'"),
    ("string", "!cond(!lt(two, 0): \"below\", !eq(two, 2): word, true: \"above\")", "'lane'"),
    ("int", "!switch(word, \"warp\": 32, \"lane\": 1, 0)", "1"),
    ("int", "!switch(two, 1: 10, -1)", "-1"),
    ("string", "!strconcat(word, \"-\", \"id\")", "'lane-id'"),
    ("string", "word # two # alu # 0b11 #", "'lane2alu3'"),
    ("string", "!interleave([1, two, 0b11], word)", "'1lane2lane3'"),
    ("string", "!subst(\"a\", \"oo\", word)", "'loone'"),
    ("Unit", "!subst(alu, simd2, !if(two, alu, simd16))", "simd2"),
    ("string", "!substr(word, 1, two) # !substr(word, two)", "'anne'"),
    ("list<int>", "[!find(word, \"ne\"), !find(word, \"l\", two)]", "[2 -1]"),
    ("string", "!toupper(word) # !tolower(\"ID\")", "'LANEid'"),
    ("list<bit>", "[!match(word, \"^l[[:alpha:]]+$\"), !match(word, \"x|y\")]", "[1 0]"),
    (
        "list<int>",
        "[!size(word), !size([two]), !size(call), !empty(word), !empty([]<int>)]",
        "[4 1 2 0 1]",
    ),
    ("list<int>", "!listconcat([1], [two], []) # [3]", "[1 2 3]"),
    ("list<int>", "[!head([two, 9])] # !tail([9, two, 1])", "[2 2 1]"),
    ("list<string>", "!listsplat(word, two)", "['lane' 'lane']"),
    ("list<int>", "!listremove([1, 2, 3, 2], !range(two, 3))", "[1 3]"),
    ("list<int>", "!listflatten([[two], []<int>, [3, 4]])", "[2 3 4]"),
    (
        "list<list<int>>",
        "[!range(two), !range(7, two, -2), !range([word]), !range(two, 0)]",
        "[[0 1] [7 5 3] [0] []]",
    ),
    ("list<int>", "[10, 11, 12, 13][two...0, 3]", "[12 11 10 13]"),
    (
        "list<int>",
        "[[10, 11, 12][two]] # [10, 11, 12][two,] # [10, 11, 12][!range(two)]",
        "[12 12 10 11]",
    ),
    ("list<int>", "!foreach(unit, [alu, simd16], !mul(unit.lanes, two))", "[8 32]"),
    ("list<Unit>", "!filter(unit, [alu, simd2, simd16], !gt(unit.lanes, two))", "[alu simd16]"),
    (
        "list<Unit>",
        "!sort(unit, [simd16, alu, simd2], !mul(unit.lanes, two))",
        "[simd2 alu simd16]",
    ),
    ("string", "!foldl(word, !range(two), text, n, text # n)", "'lane01'"),
    ("int", "!cast<Unit>(\"simd\" # two).lanes", "2"),
    ("bits<3>", "!cast<bits<3>>(two)", "{0 1 0}"),
    ("bits<5>", "{ 0b10, 13{3...2}, !eq(two, 3) }", "{1 0 1 1 0}"),
    (
        "list<int>",
        "[!isa<Vector>(!if(two, simd2, alu)), !isa<Vector>(alu), !isa<string>(two)]",
        "[1 0 0]",
    ),
    (
        "list<int>",
        "[!exists<Vector>(\"simd\" # two), !exists<Vector>(\"alu\"), !exists<Unit>(word)]",
        "[1 0 0]",
    ),
    ("list<Unit>", "!instances<Vector>() # !instances<Unit>(\"^a\")", "[simd2 simd16 alu]"),
    ("list<int>", "[!initialized(two), !initialized(?)]", "[1 0]"),
    ("string", "!repr([word]) # !repr(call)", "'[\"lane\"](mov:$op 7:$src, \"r\":$dst)'"),
    ("string", "!repr(simd2)", "'simd2 {\t// Unit Vector\n  int lanes = 2;\n}\n'"),
    ("dag", "!con(call, (? two), (mov $last))", "(mov:op 7:src 'r':dst 2 ?:last)"),
    ("dag", "!dag(mov, [1, two], [word, ?])", "(mov 1:lane 2)"),
    (
        "dag",
        "!foreach(part, (alu (alu simd16):$in), !subst(alu, simd2, part))",
        "(simd2 (simd2 simd16):in)",
    ),
    (
        "dag",
        "(!getdagop(call) !getop<Unit>((alu)), !getdagopname(call), !getdagname(call, 1))",
        "(mov alu 'op' 'dst')",
    ),
    ("list<int>", "[!getdagarg<int>(call, \"src\"), !getdagarg<int>(call, !sub(two, 1))]", "[7 ?]"),
    ("dag", "!setdagarg(!setdagname(call, 0, word), \"dst\", two)", "(mov:op 7:lane 2:dst)"),
    ("dag", "!setdagopname(!setdagop(!setop(call, simd2), alu), word)", "(alu:lane 7:src 'r':dst)"),
];

#[test]
fn with_known_operands() {
    for (ty, expression, value) in CASES {
        let source = format!(
            "{PRELUDE} def t {{ defvar two = 2; defvar word = \"lane\"; {ty} v = {expression}; }}"
        );
        check(&source, &format!("t.v = {value}"));
    }
}

#[test]
fn with_template_arguments() {
    for (ty, expression, value) in CASES {
        let source = format!(
            "{PRELUDE} class T<int two, string word> {{ {ty} v = {expression}; }} def t : T<2, \"lane\">;"
        );
        check(&source, &format!("t.v = {value}"));
    }
}

#[test]
fn with_fields_that_are_set_later() {
    for (ty, expression, value) in CASES {
        let class =
            format!("class T {{ int two = 0; string word = \"\"; {ty} v = {expression}; }}");
        check(
            &format!("{PRELUDE} {class} def t : T {{ let two = 2; let word = \"lane\"; }}"),
            &format!("t.v = {value}"),
        );
    }
}

#[test]
fn arms_that_are_not_taken_may_fail() {
    check(
        "class Ratio<int n> {
           int by_if = !if(n, !div(8, n), -1);
           int by_cond = !cond(!eq(n, 0): -1, true: !div(8, n));
           int by_and = !and(n, !div(8, n));
         }
         def zero : Ratio<0>;",
        "zero.by_if = -1; zero.by_cond = -1; zero.by_and = 0",
    );
}

#[test]
fn recursion_ends_through_if_and_cond() {
    check(
        "class Sum<int n> { int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); }
         class Fib<int n> { int v = !cond(!lt(n, 2): n, true: !add(Fib<!sub(n, 1)>.v, Fib<!sub(n, 2)>.v)); }
         def t { int sum = Sum<100>.v; int fib = Fib<20>.v; }",
        "t.sum = 5050; t.fib = 6765",
    );
}
