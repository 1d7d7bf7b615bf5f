(* Gauss-Hermite rules. He m has at most m zeros, so m disjoint intervals on which it changes sign locate them all. *)

(* f is a polynomial of degree n or less, whose coefficient of degree n is c. *)
Fixpoint leading (n : nat) (c : R) (f : R -> R) : Prop :=
  match n with
  | O => forall x, f x = c
  | S k => forall a, exists g, leading k c g /\ forall x, f x = f a + (x - a) * g x
  end.

Lemma leading_sum n : forall c d e v f g h,
  leading n c f -> leading n d g -> e = c + v * d -> (forall x, h x = f x + v * g x) -> leading n e h.
Proof.
  induction n; simpl; intros c d e v f g h F G E H; [ intros; now rewrite H, F, G | intros a ].
  destruct (F a) as (p & P & Fp), (G a) as (q & Q & Gq). exists (fun x => p x + v * q x).
  split; [ now apply (IHn c d e v p q) | intros; rewrite !H, (Fp x), (Gq x); ring ].
Qed.

Lemma leading_raised n : forall c f, leading n c f -> leading (S n) 0 f.
Proof.
  induction n; intros c f F a; [ exists (fun _ => 0); split; [ easy | intros; rewrite !F; ring ] | ].
  destruct (F a) as (g & G & E). exists g. split; [ exact (IHn c g G) | exact E ].
Qed.

Lemma leading_times_x n c f : leading n c f -> leading (S n) c (fun x => x * f x).
Proof.
  intros F a. destruct (leading_raised n c f F a) as (g & G & E). exists (fun x => f x + a * g x).
  split; [ apply (leading_sum n c 0 c a f g); auto; ring | intros; rewrite (E x); ring ].
Qed.

Lemma leading_hermite m :
  leading m 0 (fun x => fst (hermite_pair m x)) /\ leading m 1 (fun x => snd (hermite_pair m x)).
Proof.
  induction m as [ | m [A B]]; [ easy | split ].
  - apply (leading_sum (S m) 0 0 0 0 _ _ _ (leading_raised _ _ _ B) (leading_raised _ _ _ B)); [ ring | ].
    intros; simpl; destruct hermite_pair; simpl; ring.
  - apply (leading_sum (S m) 1 0 1 (- IZR (Z.of_nat m)) _ _ _ (leading_times_x _ _ _ B) (leading_raised _ _ _ A)); [ ring | ].
    intros; simpl; destruct hermite_pair; simpl; ring.
Qed.

Lemma leading_continuous n : forall c f, leading n c f -> continuity f.
Proof.
  induction n; intros c f F x; [ apply continuity_pt_const; intros ? ?; now rewrite !F | ].
  destruct (F 0) as (g & G%IHn & E). apply (continuity_pt_ext (fun x => f 0 + (x - 0) * g x)); [ now symmetry | ].
  generalize (f 0); intros. reg.
Qed.

Lemma all_zeros n r : forall f, leading n 1 f -> (forall i, (i < n)%nat -> f (r i) = 0) ->
  (forall i j, (i < j < n)%nat -> r i < r j) -> forall x, f x = 0 -> exists i, (i < n)%nat /\ x = r i.
Proof.
  induction n; intros f F Z L x X; [ rewrite F in X; lra | ].
  destruct (F (r n)) as (g & G & E). rewrite Z in E by lia. destruct (Req_dec x (r n)); [ exists n; auto | ].
  destruct (IHn g G) with x as (i & ? & ?); [ | intros; apply L; lia | rewrite E in X; nra | exists i; auto ].
  intros i I. specialize (E (r i)). rewrite Z in E by lia. assert (r i < r n) by (apply L; lia). nra.
Qed.

Lemma zeros_located n f lo hi : leading n 1 f ->
  (forall i, (i < n)%nat -> lo i <= hi i /\ f (lo i) * f (hi i) <= 0 /\ (S i < n -> (hi i < lo (S i))%R)%nat) ->
  forall i, (i < n)%nat -> lo i <= nth_zero f i <= hi i.
Proof.
  intros F H.
  assert (R : forall k, (k <= n)%nat -> exists r, forall i, (i < k)%nat -> lo i <= r i <= hi i /\ f (r i) = 0).
  { induction k; intros K; [ exists lo; lia | ]. destruct IHk as [r R]; [ lia | ]. destruct (H k K) as (A & B & _).
    destruct (IVT_cor f _ _ (leading_continuous _ _ _ F) A B) as [z Z]. exists (fun i => if Nat.eqb i k then z else r i).
    intros i I. case Nat.eqb_spec; intros; [ now subst | apply R; lia ]. }
  destruct (R n (le_n n)) as [r Z]. clear R.
  assert (L : forall i j, (i < j < n)%nat -> r i < r j).
  { intros i j. induction j; [ lia | intros J ]. apply Rle_lt_trans with (r j).
    - destruct (Nat.eq_dec i j) as [-> | ]; [ lra | left; apply IHj; lia ].
    - destruct (H j) as (_ & _ & A), (Z j), (Z (S j)); try lia. specialize (A (proj2 J)). lra. }
  assert (M : forall i j, (i <= j < n)%nat -> r i <= r j).
  { intros i j J. destruct (Nat.eq_dec i j) as [-> | ]; [ lra | left; apply L; lia ]. }
  assert (A := all_zeros n r f F (fun i I => proj2 (Z i I)) L).
  assert (least : forall (E : R -> Prop) a, E a -> (forall x, E x -> a <= x) -> real (Glb_Rbar E) = a).
  { intros E a ? ?. rewrite (is_glb_Rbar_unique E a); [ easy | split; [ easy | intros b B; now apply B ] ]. }
  enough (E : forall i, (i < n)%nat -> nth_zero f i = r i) by (intros i I; rewrite E by easy; now apply Z).
  induction i; intros I; simpl; apply least; rewrite ?IHi by lia.
  - split; [ now apply Z | easy ].
  - intros x [(j & ? & ->)%A _]. apply M; lia.
  - split; [ now apply Z | apply L; lia ].
  - intros x [(j & ? & ->)%A ?]. destruct (le_lt_dec j i); [ assert (r j <= r i) by (apply M; lia); lra | apply M; lia ].
Qed.

Require Interval.Float.Specific_bigint Interval.Float.Specific_ops Interval.Interval.Float_full.

Module Rule.
Import Interval.Real.Xreal Interval.Interval.Interval.
Module F := Specific_ops.SpecificFloat Specific_bigint.BigIntRadix2.
Module I := Float_full.FloatIntervalFull F.
Module J := IntervalExt I.
Notation "x 'lies' X" := (contains (I.convert X) (Xreal x)) (at level 70).

Definition nonpositive X := match I.sign_large X with Xlt | Xeq => true | _ => false end.
Lemma nonpositive_correct X x : nonpositive X = true -> x lies X -> x <= 0.
Proof.
  unfold nonpositive. generalize (I.sign_large_correct X).
  destruct I.sign_large; try easy; intros H _ K%H; [ injection K; lra | apply K ].
Qed.

Section Located.
(* Each row bounds a node and its weight, in units of 1/s. *)
Variables (bits : positive) (m s : Z) (rows : list (Z * Z * (Z * Z))).
Let p := F.PtoP bits.
Let line i := nth i rows (0, 0, (0, 0))%Z.
Let unit z := I.div p (I.fromZ p z) (I.fromZ p s).

Fixpoint pair_on k X :=
  match k with
  | O => (I.fromZ p 0, I.fromZ p 1)
  | S j => let (a, b) := pair_on j X in (b, I.sub p (I.mul p X b) (I.mul p (I.fromZ p (Z.of_nat j)) a))
  end.
Let He_on k X := snd (pair_on (Z.to_nat k) X).
Let weight_on X := I.div p (I.fromZ p (factorial m)) (I.sqr p (I.mul p (I.fromZ p m) (He_on (m - 1) X))).

Definition test := (0 <? s)%Z &&& every (seq 0 (Z.to_nat m)) (fun i =>
  let '(lo, hi, (below, above)) := line i in let W := weight_on (I.join (unit lo) (unit hi)) in
  (lo <=? hi)%Z && nonpositive (I.mul p (He_on m (unit lo)) (He_on m (unit hi)))
  && ((m <=? Z.of_nat i + 1)%Z || (hi <? fst (fst (line (S i))))%Z)
  && nonpositive (I.sub p (unit below) W) && nonpositive (I.sub p W (unit above))).

Inductive located : Prop := tested : test = true -> located.

Lemma He_on_correct k x X : x lies X -> He k x lies He_on k X.
Proof.
  intros H. unfold He, He_on. generalize (Z.to_nat k) as n. intros n.
  enough (fst (hermite_pair n x) lies fst (pair_on n X) /\ snd (hermite_pair n x) lies snd (pair_on n X)) by easy.
  induction n; cbn [pair_on hermite_pair]; [ split; apply I.fromZ_correct | ].
  destruct hermite_pair, pair_on, IHn. split; [ easy | ].
  apply J.sub_correct; apply J.mul_correct; try assumption. apply I.fromZ_correct.
Qed.

Lemma bounds i lo hi below above : located ->
  ((1 <=? i)%Z && (i <=? m)%Z, line (Z.to_nat (i - 1))) = (true, (lo, hi, (below, above))) ->
  IZR lo / IZR s <= node m i <= IZR hi / IZR s /\ IZR below / IZR s <= weight m i <= IZR above / IZR s.
Proof.
  intros [T]. revert T. unfold test. case Z.ltb_spec; [ intros S%IZR_lt%Rinv_0_lt_compat H [= I E] | easy ].
  assert (U : forall z, IZR z / IZR s lies unit z) by (intros; apply J.div_correct; apply I.fromZ_correct).
  assert (K := fun j J => every_member _ _ H j (proj2 (in_seq _ _ _) J)). cbv beta in K. clear H.
  assert (N : IZR lo / IZR s <= node m i <= IZR hi / IZR s).
  { generalize (zeros_located (Z.to_nat m) (He m) (fun j => IZR (fst (fst (line j))) / IZR s)
      (fun j => IZR (snd (fst (line j))) / IZR s) (proj2 (leading_hermite _))).
    intros Z. specialize (fun H => Z H (Z.to_nat (i - 1))). cbv beta in Z. rewrite E in Z. apply Z; [ clear Z | lia ].
    intros j J. specialize (K j ltac:(lia)). destruct (line j) as [[a b] [c d]]. rewrite !andb_true_iff in K.
    destruct K as [[[[A%Z.leb_le%IZR_le B] C] _] _]. cbn [fst snd]. split; [ nra | split ].
    - apply (nonpositive_correct _ _ B), J.mul_correct; apply He_on_correct, U.
    - intros ?. assert (b < fst (fst (line (Datatypes.S j))))%Z as D%IZR_lt by lia. nra. }
  split; [ exact N | ]. specialize (K (Z.to_nat (i - 1)) ltac:(lia)). rewrite E, !andb_true_iff in K. destruct K as [[_ A] B].
  assert (W : weight m i lies weight_on (I.join (unit lo) (unit hi))).
  { unfold weight. rewrite <- Rsqr_pow2. apply J.div_correct, J.sqr_correct, J.mul_correct, He_on_correct; try apply I.fromZ_correct.
    eapply contains_connected; [ | | exact N ]; apply I.join_correct; auto. }
  split; apply Rminus_le; [ apply (nonpositive_correct _ _ A) | apply (nonpositive_correct _ _ B) ]; now apply J.sub_correct.
Qed.

Definition enclosure (is_node : bool) i :=
  let '(lo, hi, (below, above)) := line (Z.to_nat (i - 1)) in
  if is_node then I.join (unit lo) (unit hi) else I.join (unit below) (unit above).

Lemma enclosure_correct : located -> forall (is_node : bool) i, (1 <=? i)%Z && (i <=? m)%Z = true ->
  (if is_node then node m i else weight m i) lies enclosure is_node i.
Proof.
  intros L is_node i T. unfold enclosure. destruct (line (Z.to_nat (i - 1))) as [[a b] [c d]] eqn:E.
  destruct (bounds i a b c d L) as [N W]; [ now rewrite T, E | ].
  assert (U : forall z, IZR z / IZR s lies unit z) by (intros; apply J.div_correct; apply I.fromZ_correct).
  destruct is_node; (eapply contains_connected; [ | | eassumption ]); apply I.join_correct; auto.
Qed.
End Located.

(* A row, from a node and a weight that are rounded down. *)
Definition around (bits x w : Z) :=
  (let d := Z.shiftr w bits + 2 in (if x =? 0 then (0, 0) else (x - 1, x + 2), (w - d, w + d)))%Z.

Lemma power_lies p z n : IZR z ^ n lies I.fromZ p (z ^ Z.of_nat n).
Proof. rewrite pow_IZR. apply I.fromZ_correct. Qed.
Lemma abs_lies X x : x lies X -> Rabs x lies I.abs X.
Proof. apply I.abs_correct. Qed.

(* `interval` reads a long numeral slowly. This writes the proof of an enclosure directly, for a table's entries. *)
Ltac enclosing L p t :=
  let both law a b := let A := enclosing L p a in let B := enclosing L p b in constr:(law p _ _ _ _ A B) in
  let entry is_node i := constr:(enclosure_correct _ _ _ _ L is_node i eq_refl : t lies _) in
  lazymatch t with
  | IZR ?z => constr:(I.fromZ_correct p z)
  | IZR ?z ^ ?n => constr:(power_lies p z n)
  | Rabs ?a => let A := enclosing L p a in constr:(abs_lies _ _ A)
  | ?a - ?b => both J.sub_correct a b
  | ?a / ?b => both J.div_correct a b
  | node _ ?i => entry true i
  | weight _ ?i => entry false i
  end.
End Rule.

Ltac enclose_entry t m i :=
  match goal with L : Rule.located ?bits ?k ?s ?rows |- _ =>
    lazymatch eval vm_compute in (k =? m)%Z with true => idtac end;
    lazymatch eval vm_compute in (nth (Z.to_nat (i - 1)) rows (0, 0, (0, 0))%Z) with (?lo, ?hi, (?below, ?above)) =>
      let H := fresh in
      assert (H := Rule.bounds bits m s rows i lo hi below above L ltac:(vm_compute; reflexivity));
      lazymatch t with node _ _ => generalize (proj1 H) | _ => generalize (proj2 H) end;
      clear H; generalize t; intros ? ?
    end
  end.

Ltac enclose_rules ::=
  repeat match goal with
  | |- context [node ?m ?i] => enclose_entry (node m i) m i
  | |- context [weight ?m ?i] => enclose_entry (weight m i) m i
  end.

Ltac by_rules ::=
  match goal with L : Rule.located ?bits _ _ _ |- ?a <= ?b =>
    let H := Rule.enclosing L (Rule.F.PtoP bits) (a - b) in
    apply Rminus_le; refine (Rule.nonpositive_correct _ _ _ H); vm_compute; reflexivity
  end.
