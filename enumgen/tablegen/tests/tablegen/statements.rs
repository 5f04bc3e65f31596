//! Statements, scopes, and when a value is fixed.

use enumgen_tablegen::Demand;

use crate::{check, query};

#[test]
fn arguments_are_early_and_fields_are_late() {
    check(
        "class Tile<int n> { int rows = n; int cells = !mul(rows, rows); int asked = n; }
         def t : Tile<2> { let rows = 5; }",
        "t.cells = 25; t.asked = 2",
    );
}

#[test]
fn defaults_see_earlier_arguments_and_names_pick_parameters() {
    check(
        "class Box<int w, int h = w, int d = !mul(h, 2)> { list<int> size = [w, h, d]; }
         def cube : Box<3>; def slab : Box<d = 1, w = 4>; def blank : Box<1, ?, 0>;",
        "cube.size = [3 3 6]; slab.size = [4 4 1]; blank.size = [1 ? 0]",
    );
}

#[test]
fn lets_apply_after_parents_and_before_the_body() {
    check(
        "class Op { int cost = 1; int latency = 1; }
         let cost = 2, latency = 2 in { let cost = 3 in def inner : Op; def own : Op { let cost = 4; } }
         def plain : Op;",
        "inner.cost = 3; inner.latency = 2; own.cost = 4; plain.cost = 1",
    );
}

#[test]
fn let_appends_and_prepends() {
    check(
        r#"def ins;
           class Op { list<int> l = [2]; string s = "b"; dag d = (ins 1); string unset; int append = 0; }
           let append l = [3] in def t : Op {
             let prepend l = [1]; let append s = "c"; let append d = (ins 2); let append unset = "x"; let append = 7;
           }"#,
        "t.l = [1 2 3]; t.s = 'bc'; t.d = (ins 1 2); t.unset = 'x'; t.append = 7",
    );
}

#[test]
fn the_last_parent_wins_and_the_first_type_stays() {
    check("class A { bits<2> v = 0; } class B { int v = 3; } def t : A, B;", "t.v = {1 1}");
    check("class A { bits<2> v = 0; } class B { dag v; } def t : A, B;", "t.v = {? ?}");
}

#[test]
fn bits_are_set_in_part_and_may_name_unset_fields() {
    check(
        "class Inst { bits<2> reg; bits<6> word; let word{5-4} = 0b10; let word{1...0} = reg; let word{2} = word{5}; }
         def open : Inst;
         let word<3> = 0 in def fixed : Inst { let reg = 1; }",
        "open.word = {1 0 ? 1 reg{1} reg{0}}; fixed.word = {1 0 0 1 0 1}",
    );
}

#[test]
fn foreach_takes_lists_and_ranges() {
    check(
        r#"foreach bank = ["a", "b"] in foreach n = {0, 3...2} in def bank#n { string id = bank # "." # n; }
           foreach n = 7-8 in { defvar twice = !mul(n, 2); def r#twice { int v = n; } }"#,
        "a0.id = 'a.0'; b2.id = 'b.2'; r16.v = 8",
    );
}

#[test]
fn a_loop_variable_wins_over_a_field_of_its_name() {
    check(
        "class Reg<int bits_wide> { int size = bits_wide; }
         foreach size = [2] in def pair : Reg<!mul(size, 32)> { list<int> lanes = !range(size); }",
        "pair.size = 64; pair.lanes = [0 1]",
    );
}

#[test]
fn if_picks_a_branch_in_each_turn() {
    check(
        "foreach n = [1, 2, 3] in
           if !eq(n, 1) then def s#n { int v = 10; }
           else if !eq(n, 2) then { def s#n { int v = 20; } }
           else def s#n { int v = 30; }",
        "s1.v = 10; s2.v = 20; s3.v = 30",
    );
}

#[test]
fn multiclasses_nest_inherit_and_name_their_defs() {
    check(
        r#"class Inst<int w> { int width = w; string name = NAME; bit fast = 0; }
           class Tagged { int tag = 9; }
           multiclass Sized<int w> { def _r : Inst<w>; def wide_#NAME : Inst<!mul(w, 2)>; }
           multiclass All<list<int> more> : Sized<8> { foreach w = more in defm _#w : Sized<w>; }
           let fast = 1 in defm add : All<[16]>, Tagged;"#,
        "add_r.width = 8; wide_add_16.width = 32; add_16_r.name = 'add_16_r'; add_16_r.fast = 1; wide_add.tag = 9",
    );
}

#[test]
fn defsets_collect_and_deftypes_alias() {
    check(
        "class Reg; deftype Regs = list<Reg>;
         defset Regs All = { def a : Reg; defset list<Reg> High = { foreach n = [1, 2] in def h#n : Reg; } }
         def t { Regs all = All; Regs high = High; }",
        "t.all = [a h1 h2]; t.high = [h1 h2]",
    );
}

#[test]
fn inner_names_hide_outer_ones_from_where_they_are_declared() {
    check(
        r#"defvar n = 1;
           class C<string name> { string before = name; string name = "field"; string after = name; }
           def t : C<"argument"> { int global = n; defvar n = !add(n, 1); int local = n; }"#,
        "t.before = 'argument'; t.after = 'field'; t.global = 1; t.local = 2",
    );
}

#[test]
fn a_global_after_a_paste_is_its_own_spelling() {
    check(
        r#"defvar v = "V"; def t#v { string s = v # v; list<string> l = ["x"] # [v]; }"#,
        "tv.s = 'Vv'; tv.l = ['x' 'V']",
    );
}

#[test]
fn a_record_sees_only_what_came_before_it_and_itself() {
    check(
        r#"class Node { Node next = ?; bit has_b = !exists<Node>("b"); }
           def a : Node { let next = a; } def b : Node { let next = !cast<Node>("a"); }"#,
        "a.next = a; a.has_b = 0; b.next = a; b.has_b = 1",
    );
}

#[test]
fn equal_arguments_give_one_anonymous_record() {
    check(
        "class W<int n = 1>; def t { list<bit> same = [!eq(W<2>, W<!add(1, 1)>), !eq(W<>, W<1>), !eq(W<1>, W<n = 1>)]; }",
        "t.same = [1 0 0]",
    );
}

#[test]
fn a_forward_declaration_is_the_same_class() {
    check(
        "class Reg; class Base; class Pair<Reg r> { Reg low = r; } class Reg : Base { int size = 4; }
         def r : Reg; def t : Pair<r> { int size = low.size; bit is_base = !isa<Base>(low); }",
        "t.size = 4; t.is_base = 1",
    );
}

#[test]
fn literals() {
    check(
        "/* outer /* inner */ */ def 3d { int all = 0xffffffffffffffff; int plus = +010; // ignored
           string s = \"a\\t\\\"\" \"é\"; code c = [{ // \"kept\" ] }]; }",
        "3d.all = -1; 3d.plus = 10; 3d.s = 'a\t\"é'; 3d.c = ' // \"kept\" ] '",
    );
}

#[test]
fn a_record_may_have_many_fields() {
    let fields: String = (1..300).map(|n| format!("int f{n} = !add(f{}, 1);", n - 1)).collect();
    check(
        &format!("class C {{ int f0 = 0; {fields} }} def t : C {{ let f200 = 0; }}"),
        "t.f199 = 199; t.f299 = 99",
    );
}

#[test]
fn anonymous_records_are_numbered_as_llvm_numbers_them() {
    // A dag's arguments are resolved before its operator.
    check(
        "class W<int n>; class C<int n> { dag d = (W<n> W<!add(n, 1)>); } def t : C<1> { W first = W<2>; }",
        "t.first = anonymous_0",
    );
    // A parent of a multiclass gets the integer 1, where a `defm` would give it the bit.
    check(
        "class W<bit b>; multiclass Inner<bit b> { def x { W w = W<b>; } } multiclass Outer : Inner<1>;
         defm a : Inner<1>; defm b : Outer; def t { bit same = !eq(ax.w, bx.w); }",
        "t.same = 0",
    );
}

#[test]
fn a_class_may_make_a_record_of_itself() {
    let source = "class T<int n> { int a = n; int y = !if(n, T<0>.a, 5); } def x : T<1>;";
    check(source, "x.y = 0");
    let unfinished =
        query(source, Demand::Everything, |records| records.all()?[0].get::<Option<i64>>("y"));
    assert_eq!(unfinished.unwrap(), None);
}
