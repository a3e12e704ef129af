//! Finds the Rust that rust-hdl accepts but whose meaning its syntax tree loses.

use syn::visit::{self, Visit};
use syn::{BinOp, Error, Expr, RangeLimits};

pub fn errors(kernel: &syn::Block) -> Vec<Error> {
    let mut checker = Checker(Vec::new());
    checker.visit_block(kernel);
    checker.0
}

/// The tree drops these calls, and with them the width at which arithmetic on the result wraps.
fn is_conversion(call: &syn::ExprMethodCall) -> bool {
    call.method == "index" || call.method == "to_bits"
}

struct Checker(Vec<Error>);

impl Checker {
    /// An expression that no arithmetic is done on, so it may be a conversion.
    fn value(&mut self, expression: &Expr) {
        match expression {
            Expr::MethodCall(call) if is_conversion(call) => self.value(&call.receiver),
            _ => self.visit_expr(expression),
        }
    }

    /// A bit offset. The exporter takes its operators outside parentheses to work on `usize`.
    fn offset(&mut self, expression: &Expr) {
        let Expr::Binary(operation) = expression else { return self.value(expression) };
        self.offset(&operation.left);
        self.offset(&operation.right);
    }

    fn refuse(&mut self, tokens: impl quote::ToTokens, reason: &str) {
        self.0.push(Error::new_spanned(tokens, format!("cannot export {reason}")));
    }
}

impl Visit<'_> for Checker {
    fn visit_expr(&mut self, expression: &Expr) {
        use BinOp::{Eq, Ge, Gt, Le, Lt, Ne};
        match expression {
            Expr::Assign(assignment) => self.value(&assignment.right),
            Expr::Binary(it) if matches!(it.op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_)) => {
                self.value(&it.left);
                self.value(&it.right);
            }
            Expr::MethodCall(call) if is_conversion(call) => self.refuse(
                call,
                "arithmetic on `index()` or `to_bits()`, except in a bit offset and outside \
                 parentheses: assign it to a Local signal first",
            ),
            Expr::MethodCall(call) => {
                self.visit_expr(&call.receiver);
                let has_offset =
                    ["get_bit", "get_bits", "replace_bit"].iter().any(|name| call.method == name);
                let mut arguments = call.args.iter();
                arguments.by_ref().take(has_offset.into()).for_each(|offset| self.offset(offset));
                arguments.for_each(|argument| self.visit_expr(argument));
            }
            Expr::Match(choice) => {
                self.value(&choice.expr);
                for arm in &choice.arms {
                    if let Some((_, guard)) = &arm.guard {
                        self.refuse(guard, "a match guard: put an `if` inside the arm");
                    }
                    self.visit_expr(&arm.body);
                }
            }
            // Rust itself evaluates the bounds.
            Expr::Range(range) => {
                if matches!(range.limits, RangeLimits::Closed(_)) {
                    self.refuse(range, "an inclusive range: write `first..last + 1`");
                }
            }
            _ => visit::visit_expr(self, expression),
        }
    }
}

#[test]
fn what_would_change_its_meaning_is_refused() {
    let errors = |code: &str| errors(&syn::parse_str(&format!("{{ {code} }}")).unwrap());
    for (code, reason) in [
        ("for i in 0..=3 {}", "an inclusive range"),
        ("match a { 0 if b => {} }", "a match guard"),
        ("y = (a.index() + 1).to_bits();", "arithmetic on"),
        ("if a.index() + 1 == 8 {}", "arithmetic on"),
        ("y = x.get_bit((a.index() + 1) * 4);", "arithmetic on"),
        ("y = x.replace_bit(0, a.index() + 1 > 2);", "arithmetic on"),
        ("y = !i.to_bits() >> 1;", "arithmetic on"),
    ] {
        assert!(matches!(&errors(code)[..], [it] if it.to_string().contains(reason)), "{code}");
    }
}
