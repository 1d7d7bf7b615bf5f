Definition whole (x : R) : Prop := x = IZR (Zfloor x).

Definition relu (x : R) : R := Rmax x 0.

Definition log2 (x : R) : R := ln x / ln 2.

Definition power (x y : R) : R :=
  if Rlt_bool 0 x then exp (y * ln x) else if Req_bool y (IZR (Zfloor y)) then powerRZ x (Zfloor y) else 0.

Definition phi (x : R) : R := exp (- x ^ 2 / 2) / sqrt (2 * PI).

Definition Phi (x : R) : R := 1 / 2 + RInt phi 0 x.

Definition diff (f : R -> R) (x : R) (order : Z) : R := Derive_n f (Z.to_nat order) x.

(* The integers from a to b. *)
Definition range (a b : Z) : list Z := map (fun i => a + Z.of_nat i)%Z (seq 0 (Z.to_nat (b - a + 1))).

Definition Zsum (x : list Z) : Z := fold_right Z.add 0%Z x.

Definition Rsum (x : list R) : R := fold_right Rplus 0 x.

Definition Zprod (x : list Z) : Z := fold_right Z.mul 1%Z x.

Definition Rprod (x : list R) : R := fold_right Rmult 1 x.

Definition Zleast (x : list Z) : Z := fold_right Z.min (hd 0%Z x) (tl x).

Definition Rleast (x : list R) : R := fold_right Rmin (hd 0 x) (tl x).

Definition Zgreatest (x : list Z) : Z := fold_right Z.max (hd 0%Z x) (tl x).

Definition Rgreatest (x : list R) : R := fold_right Rmax (hd 0 x) (tl x).

Definition factorial (n : Z) : Z := Zprod (range 1 n).

Definition binomial (n k : Z) : Z :=
  (if (0 <=? k) &&& (k <=? n) then Zprod (range (n - k + 1) n) / factorial k else 0)%Z.

(* P holds of every member of a list; of some member; and the same for a test that computes. *)
Definition Every {A} (x : list A) (P : A -> Prop) : Prop := fold_right (fun a rest => P a /\ rest) True x.

Definition AnyOf {A} (x : list A) (P : A -> Prop) : Prop := fold_right (fun a rest => P a \/ rest) False x.

Fixpoint every {A} (x : list A) (p : A -> bool) : bool :=
  match x with [] => true | a :: rest => p a &&& every rest p end.

Fixpoint any_of {A} (x : list A) (p : A -> bool) : bool :=
  match x with [] => false | a :: rest => p a ||| any_of rest p end.

(* A vector is a list, and a matrix a list of rows. Indices start at 1. *)
Definition len {A} (x : list A) : Z := Z.of_nat (length x).

Definition Zat (x : list Z) (i : Z) : Z := nth (Z.to_nat (i - 1)) x 0%Z.

Definition Rat (x : list R) (i : Z) : R := nth (Z.to_nat (i - 1)) x 0.

Definition row {A} (x : list (list A)) (i : Z) : list A := nth (Z.to_nat (i - 1)) x [].

(* x has n entries, each of which meets P. *)
Definition entries {A} (n : Z) (P : A -> Prop) (x : list A) : Prop := len x = n /\ Every x P.

(* All the vectors of n entries from a list. *)
Definition vectors {A} (members : list A) (n : Z) : list (list A) :=
  Nat.iter (Z.to_nat n) (fun tails => flat_map (fun t => map (fun a => a :: t) members) tails) [[]].

Fixpoint distinct (x : list Z) : bool :=
  match x with [] => true | a :: rest => negb (any_of rest (Z.eqb a)) &&& distinct rest end.

Definition hyperedges (n k : Z) : list (list Z) := filter distinct (vectors (range 1 n) k).

(* A predicate is its truth table, with the inputs in counting order. *)
Definition predicates (k : Z) : list (list Z) := vectors [0; 1]%Z (2 ^ k).

Definition applied (table bits : list Z) : Z := Zat table (1 + fold_left (fun n b => 2 * n + b) bits 0)%Z.

(* The probabilists' Hermite polynomials of degree m - 1 and m, at x. *)
Fixpoint hermite_pair (m : nat) (x : R) : R * R :=
  match m with
  | O => (0, 1)
  | S j => let (a, b) := hermite_pair j x in (b, x * b - IZR (Z.of_nat j) * a)
  end.

Definition He (m : Z) (x : R) : R := snd (hermite_pair (Z.to_nat m) x).

(* The least zero of f, and after each the next. *)
Fixpoint nth_zero (f : R -> R) (i : nat) : R :=
  real (Glb_Rbar (fun x => f x = 0 /\ match i with O => True | S j => nth_zero f j < x end)).

Definition node (m i : Z) : R := nth_zero (He m) (Z.to_nat (i - 1)).

Definition weight (m i : Z) : R := IZR (factorial m) / (IZR m * He (m - 1) (node m i)) ^ 2.
