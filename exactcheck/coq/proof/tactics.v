Unset Lia Cache. Unset Nia Cache. Unset Nra Cache.

(* Signs. `sign` shows 0 < t, 0 <= t or t <> 0, by the shape of t and from the hypotheses. *)

Lemma ln_above_0 x : 1 < x -> 0 < ln x.
Proof. intros. rewrite <- ln_1. apply ln_increasing; lra. Qed.
Lemma ln_from_0 x : 1 <= x -> 0 <= ln x.
Proof. intros [H | <-]. now left; apply ln_above_0. rewrite ln_1; lra. Qed.
Lemma Rdiv_from_0 x y : 0 <= x -> 0 < y -> 0 <= x / y.
Proof. intros. apply Rmult_le_pos; auto with real. Qed.

Lemma even_power x n : 0 <= x ^ (2 * n).
Proof. rewrite pow_mult. apply pow_le, pow2_ge_0. Qed.

Ltac enclose_rules := idtac.  (* until a file has Gauss-Hermite rules *)

Ltac by_shape :=
  first [ assumption | lra |
    lazymatch goal with
    | |- _ /\ _ => split; by_shape
    | |- _ > _ => apply Rlt_gt; by_shape
    | |- _ >= _ => apply Rle_ge; by_shape
    | |- _ * _ <> 0 => apply Rmult_integral_contrapositive_currified; sign
    | |- - _ <> 0 => apply Ropp_neq_0_compat; sign
    | |- _ ^ _ <> 0 => apply pow_nonzero; sign
    | |- _ <> 0 => first [ apply Rgt_not_eq, Rlt_gt; sign | apply Rlt_not_eq; first [ enclosed | nra ] ]
    | |- 0 < PI => exact PI_RGT_0
    | |- 0 < exp _ => apply exp_pos
    | |- 0 < ln _ => apply ln_above_0; first [ lra | enclosed ]
    | |- 0 < sqrt _ => apply sqrt_lt_R0; sign
    | |- 0 < _ * _ => apply Rmult_lt_0_compat; sign
    | |- 0 < _ / _ => apply Rdiv_lt_0_compat; sign
    | |- 0 < / _ => apply Rinv_0_lt_compat; sign
    | |- 0 < _ ^ _ => apply pow_lt; sign
    | |- 0 < _ + _ => first [ apply Rplus_lt_le_0_compat; by_shape | apply Rplus_le_lt_0_compat; by_shape ]
    | |- 0 <= ln _ => apply ln_from_0; first [ lra | enclosed ]
    | |- 0 <= sqrt _ => apply sqrt_pos
    | |- 0 <= _ ^ ?n => first [ apply (even_power _ (Nat.div2 n)) | apply pow_le; sign ]
    | |- 0 <= _ * _ => apply Rmult_le_pos; sign
    | |- 0 <= _ / _ => apply Rdiv_from_0; sign
    | |- 0 <= _ + _ => apply Rplus_le_le_0_compat; by_shape
    | |- 0 <= _ => left; by_shape
    end ]
with enclosed := solve [ enclose_rules; interval with (i_prec 80) ]
with sign :=
  first [ by_shape | lazymatch goal with |- _ /\ _ => split; sign | _ => first [ enclosed | nra ] end ].

(* Identities. A proof names the functions' arguments, and `field` shows that those of the goal are the same. *)

Ltac same := first [ reflexivity | ring | solve [ field; sign ] ].

Ltac align t :=
  lazymatch t with ?f ?b =>
    repeat match goal with |- context [f ?a] =>
      tryif constr_eq a b then fail else replace (f a) with (f b) by (apply (f_equal f); same)
    end
  end.

Tactic Notation "identity" constr(t) "as" constr(value) "by" tactic3(proof) :=
  align t; lazymatch goal with |- context [t] => replace t with value by (symmetry; proof) | _ => idtac end.

Lemma sqrt_of_exp x : sqrt (exp x) = exp (x / 2).
Proof. apply sqrt_lem_1; try (left; apply exp_pos). rewrite <- exp_plus. f_equal; lra. Qed.
Lemma Phi_0 : Phi 0 = 1 / 2.
Proof. unfold Phi. rewrite RInt_point. apply Rplus_0_r. Qed.

Ltac known_value :=
  first [ exact exp_0 | exact ln_1 | exact sin_0 | exact cos_0 | exact atan_0 | exact Phi_0
        | apply exp_ln; sign | apply sqrt_lem_1; [ sign | sign | same ] ].

Lemma ln_of_product a b u v : 0 < a -> 0 < b -> ln a = u -> ln b = v -> ln (a * b) = u + v.
Proof. intros ? ? <- <-. now apply ln_mult. Qed.
Lemma ln_of_quotient a b u v : 0 < a -> 0 < b -> ln a = u -> ln b = v -> ln (a / b) = u - v.
Proof. intros ? ? <- <-. now apply ln_div. Qed.
Lemma ln_of_power a n u : 0 < a -> ln a = u -> ln (a ^ n) = IZR (Z.of_nat n) * u.
Proof. intros ? <-. rewrite <- INR_IZR_INZ. now apply ln_pow. Qed.
Lemma ln_of_root a : 0 < a -> ln (sqrt a) = ln a / 2.
Proof. intros. rewrite <- (sqrt_sqrt a) at 2 by lra. rewrite ln_mult by now apply sqrt_lt_R0. lra. Qed.

Ltac expand_ln :=
  lazymatch goal with
  | |- ln (_ * _) = _ => eapply ln_of_product; [ sign | sign | expand_ln | expand_ln ]
  | |- ln (_ / _) = _ => eapply ln_of_quotient; [ sign | sign | expand_ln | expand_ln ]
  | |- ln (_ ^ _) = _ => eapply ln_of_power; [ sign | expand_ln ]
  | |- ln (sqrt _) = _ => apply ln_of_root; sign
  | |- ln (exp _) = _ => apply ln_exp
  | |- ln 1 = _ => exact ln_1
  | _ => reflexivity
  end.

Ltac logarithm_of product :=
  transitivity (ln product); [ apply f_equal; same | ];
  etransitivity; [ expand_ln | cbn [Z.of_nat Pos.of_succ_nat Pos.succ]; same ].

(* Using a lemma. Its conclusion is 0 <= f or 0 < f, and the goal's slack is f once `aligned` has run. *)

Lemma slack_le f a b : 0 <= f -> b - a = f -> a <= b.
Proof. lra. Qed.
Lemma slack_lt f a b : 0 < f -> b - a = f -> a < b.
Proof. lra. Qed.

Ltac by_slack H aligned :=
  first [ exact H | exact (Rlt_le _ _ H) |
    first [ apply (slack_le _ _ _ H) | apply (slack_lt _ _ _ H) | apply (slack_le _ _ _ (Rlt_le _ _ H)) ];
    aligned; same ].

Ltac premise aligned :=
  first [ by_shape | sign |
    match goal with
    | H : ?a <= ?b |- _ => by_slack (Rge_le _ _ (Rge_minus _ _ (Rle_ge _ _ H))) aligned
    | H : ?a < ?b |- _ => by_slack (Rlt_Rminus _ _ H) aligned
    end ].

Ltac discharged lemma aligned :=
  lazymatch type of lemma with
  | ?A -> _ => let H := constr:(ltac:(premise aligned) : A) in discharged (lemma H) aligned
  | _ => lemma
  end.

Ltac have lemma := let H := discharged lemma ltac:(idtac) in pose proof H.
Ltac follows lemma aligned := let H := discharged lemma aligned in by_slack H aligned.
Tactic Notation "use" constr(lemma) "after" tactic3(aligned) := follows lemma ltac:(idtac; aligned).

Ltac factored product :=
  lazymatch goal with
  | |- 0 <= _ => apply (slack_le product); [ by_shape | same ]
  | |- 0 < _ => apply (slack_lt product); [ by_shape | same ]
  end.

Lemma logarithms_lt a b f : 0 < a -> 0 < b -> f = a - b -> ln b < ln a -> 0 < f.
Proof. intros A B -> H. apply ln_lt_inv in H; lra. Qed.
Lemma logarithms_le a b f : 0 < a -> 0 < b -> f = a - b -> ln b <= ln a -> 0 <= f.
Proof. intros A B -> [H | H]; [ apply ln_lt_inv in H | apply ln_inv in H ]; lra. Qed.
Ltac logarithms a b :=
  first [ apply (logarithms_lt a b) | apply (logarithms_le a b) ]; [ assumption | assumption | same | ].

(* The mean value theorem, from an end a of an interval on which f has the derivative g, or up to that end. *)

Lemma derivative_of_Phi x : is_derive Phi x (phi x).
Proof.
  assert (forall t, continuous phi t) by (intros; apply (ex_derive_continuous phi); unfold phi; now auto_derive).
  unfold Phi. auto_derive; [ | apply Rmult_1_l ].
  repeat split. now apply (ex_RInt_continuous phi). apply filter_forall; intros t; apply continuity_pt_filterlim, H.
Qed.
#[export] Instance UnaryDiff_Phi : UnaryDiff Phi := {| UnaryDiff_f' := phi; UnaryDiff_H := derivative_of_Phi |}.

Lemma mean_value f g a b : a < b -> (forall t, a <= t <= b -> is_derive f t (g t)) ->
  exists t, f b - f a = g t * (b - a) /\ a < t < b.
Proof. intros H D. apply MVT_cor2; auto. intros. now apply is_derive_Reals, D. Qed.

(* s is 1 if x lies above a, and -1 if below. *)
Lemma grows s f g a x : s = 1 \/ s = -1 -> s * a < s * x ->
  (forall t, s * a <= s * t <= s * x -> is_derive f t (s * g t)) ->
  exists t, s * a < s * t < s * x /\ f x - f a = g t * (s * (x - a)).
Proof.
  intros [-> | ->] H D.
  - destruct (mean_value f (fun t => 1 * g t) a x) as [t ?]; [ lra | intros; apply D; lra | exists t; lra ].
  - destruct (mean_value f (fun t => -1 * g t) x a) as [t ?]; [ lra | intros; apply D; lra | exists t; lra ].
Qed.
Lemma monotone s f g a x : s = 1 \/ s = -1 -> s * a <= s * x ->
  (forall t, s * a <= s * t <= s * x -> is_derive f t (s * g t)) ->
  (forall t, s * a < s * t < s * x -> 0 <= g t) -> f a <= f x.
Proof.
  intros S [H | H] D G; [ | replace x with a by (destruct S; subst; lra); lra ].
  destruct (grows s f g a x S H D) as (t & T & E). specialize (G t T). nra.
Qed.
Lemma strictly_monotone s f g a x : s = 1 \/ s = -1 -> s * a < s * x ->
  (forall t, s * a <= s * t <= s * x -> is_derive f t (s * g t)) ->
  (forall t, s * a < s * t < s * x -> 0 < g t) -> f a < f x.
Proof. intros S H D G. destruct (grows s f g a x S H D) as (t & T & E). specialize (G t T). nra. Qed.

Tactic Notation "derivative" "after" tactic3(aligned) :=
  auto_derive; [ repeat split; first [ sign | aligned; sign ] | unfold phi; aligned; same ].

(* ln (1 + u) = u - r * u ^ 2, with r in [0, 1]. *)
Definition ln_rest (u : R) := (u - ln (1 + u)) / u ^ 2.
Lemma ln_rest_bounds u : -1 / 2 <= u -> u <> 0 -> 0 <= ln_rest u <= 1.
Proof.
  intros. assert (0 < u ^ 2) by nra. unfold ln_rest.
  assert (below : forall x, 0 < x -> ln x <= x - 1).
  { intros x ?. generalize (exp_ineq1_le (ln x)). rewrite exp_ln; lra. }
  split. { apply Rdiv_from_0; auto. generalize (below (1 + u)); lra. }
  apply Rle_div_l; auto. pose (f t := t ^ 2 - t + ln (1 + t)).
  enough (f 0 <= f u) by (unfold f in *; rewrite Rplus_0_r, ln_1 in *; lra).
  destruct (Rle_dec 0 u);
    [ apply (monotone 1 f (fun t => t * (1 + 2 * t) / (1 + t))) | apply (monotone (-1) f (fun t => - t * (1 + 2 * t) / (1 + t))) ];
    try lra; intros; try (unfold f; derivative after idtac); sign.
Qed.

(* Writing a claim out: lists of known length become their members, and integers become reals. *)

Ltac is_closed t := tryif match goal with x : _ |- _ => lazymatch t with context [x] => idtac end end then fail else idtac.
Ltac computable t := lazymatch t with context [IZR] => fail | context [PI] => fail | _ => is_closed t end.

Ltac compute_term t :=
  computable t; let value := eval vm_compute in t in
  tryif constr_eq t value then fail else replace t with value by (vm_compute; reflexivity).

Ltac is_small z := computable z; lazymatch eval vm_compute in (z <=? 100000)%Z with true => idtac end.

Ltac rational t :=
  lazymatch t with
  | IZR ?z => constr:(inject_Z z)
  | - ?a => let a := rational a in constr:(Qopp a)
  | / ?a => let a := rational a in constr:(Qinv a)
  | ?a ^ ?n => let a := rational a in constr:(Qpower a (Z.of_nat n))
  | ?op ?a ?b =>
      let op := lazymatch op with Rplus => Qplus | Rminus => Qminus | Rmult => Qmult | Rdiv => Qdiv end in
      let a := rational a in let b := rational b in constr:(op a b)
  end.

Ltac floor_below x bound :=
  let q := rational bound in computable q; let z := eval vm_compute in (Qfloor q) in
  replace (Zfloor x) with z by (symmetry; apply Zfloor_imp; rewrite plus_IZR; split; first [ lra | enclosed ]).

Ltac compute_floor x :=
  first [ floor_below x x |
    is_closed x; let H := fresh in interval_intro x upper with (i_prec 80) as H;
    lazymatch type of H with _ <= ?bound => clear H; floor_below x bound end ].

Lemma IZR_power a p : IZR (a ^ Zpos p) = IZR a ^ Pos.to_nat p.
Proof. now rewrite pow_IZR, positive_nat_Z. Qed.
Lemma IZR_max a b : IZR (Z.max a b) = Rmax (IZR a) (IZR b).
Proof. apply Z.max_case_strong; intros H%IZR_le; [ now rewrite Rmax_left | now rewrite Rmax_right ]. Qed.
Lemma IZR_min a b : IZR (Z.min a b) = Rmin (IZR a) (IZR b).
Proof. apply Z.min_case_strong; intros H%IZR_le; [ now rewrite Rmin_left | now rewrite Rmin_right ]. Qed.

Ltac to_reals :=
  repeat match goal with |- context [IZR ?z] =>
    lazymatch z with
    | Z0 => fail | Zpos _ => fail | Zneg _ => fail
    | (?a ^ Zpos ?p)%Z => let n := eval vm_compute in (Pos.to_nat p) in rewrite (IZR_power a p); change (Pos.to_nat p) with n
    | _ => first [ compute_term z |
        lazymatch z with
        | (?a + ?b)%Z => rewrite (plus_IZR a b)
        | (?a - ?b)%Z => rewrite (minus_IZR a b)
        | (?a * ?b)%Z => rewrite (mult_IZR a b)
        | (- ?a)%Z => rewrite (opp_IZR a)
        | (?a ^ 0)%Z => change (a ^ 0)%Z with 1%Z
        | Z.abs ?a => rewrite (abs_IZR a)
        | Z.max ?a ?b => rewrite (IZR_max a b)
        | Z.min ?a ?b => rewrite (IZR_min a b)
        end ]
    end
  end.

(* A long table stays folded, and each entry is looked up when it is needed. *)
Ltac has_table :=
  match goal with |- context [row ?c _] => is_const c | |- context [Rat ?c _] => is_const c end.
Ltac look_up t c :=
  is_const c; is_closed t;
  let value := eval lazy [c Rat row nth Z.to_nat Z.sub Z.add Z.opp Z.pos_sub Z.double Z.pred_double Z.succ_double
                          Pos.pred_double Pos.to_nat Pos.iter_op Nat.add] in t in change t with value.

Ltac write_out :=
  cbv delta [whole relu log2 phi Zceil] beta;
  repeat match goal with
  | |- context [?test = true] => compute_term test
  | |- context [filter ?p ?x] => compute_term (filter p x)
  | |- context [range ?a ?b] => compute_term (range a b)
  | |- context [hyperedges ?a ?b] => compute_term (hyperedges a b)
  | |- context [predicates ?k] => compute_term (predicates k)
  | |- context [vectors ?x ?n] => compute_term (vectors x n)
  | |- context [vectors ?x ?n] =>
      is_small n; let k := eval vm_compute in (Z.to_nat n) in let t := eval cbv [vectors] in (vectors x (Z.of_nat k)) in
      let value := eval cbv [Z.of_nat Pos.of_succ_nat Pos.succ Z.to_nat Pos.to_nat Pos.iter_op Nat.add Nat.iter nat_rect] in t in
      change (vectors x n) with value
  | |- context [nodup ?d ?x] => compute_term (nodup d x)
  | |- _ => progress cbv [Every AnyOf every any_of Zsum Rsum Zprod Rprod Zleast Rleast Zgreatest Rgreatest
                          applied entries fold_right fold_left map flat_map app filter hd tl negb Bool.eqb]
  | |- _ => tryif has_table then fail else (progress cbv [len Zat Rat row nth length])
  | |- context [Z.to_nat ?z] => is_small z; compute_term (Z.to_nat z)
  | |- context [Z.of_nat ?n] => compute_term (Z.of_nat n)
  | |- context [Z.eqb ?a ?b] => compute_term (Z.eqb a b)
  | |- context [Z.leb ?a ?b] => compute_term (Z.leb a b)
  | |- context [Z.ltb ?a ?b] => compute_term (Z.ltb a b)
  end.

(* Powers become whole powers, roots or exponentials. *)

Lemma power_by_exp x y : 0 < x -> power x y = exp (y * ln x).
Proof. intros. unfold power. now rewrite Rlt_bool_true. Qed.
Lemma powerRZ_by_exp x z : 0 < x -> powerRZ x z = exp (IZR z * ln x).
Proof. apply powerRZ_Rpower. Qed.
Lemma whole_power x y z : y = IZR z -> power x y = powerRZ x z.
Proof.
  intros ->. unfold power. case Rlt_bool_spec; intros. now rewrite powerRZ_by_exp. now rewrite Zfloor_IZR, Req_bool_true.
Qed.
Lemma half_power x y : y = 1 / 2 -> 0 < x -> power x y = sqrt x.
Proof. intros -> ?. rewrite power_by_exp, <- Rpower_sqrt by easy. unfold Rpower. f_equal; lra. Qed.
Lemma minus_half_power x y : y = -1 / 2 -> 0 < x -> power x y = / sqrt x.
Proof. intros -> ?. rewrite <- (half_power x (1 / 2)), !power_by_exp, <- exp_Ropp by easy. f_equal; lra. Qed.
Lemma power_of_0 x y : x = 0 -> 0 < y -> power x y = 0.
Proof.
  intros -> ?. unfold power. rewrite Rlt_bool_false by lra. case Req_bool_spec; [ intros E | easy ].
  rewrite E in H. apply lt_IZR in H. destruct (Zfloor y); try easy. apply pow_i; lia.
Qed.

Ltac rational_power x y :=
  let q := rational y in computable q;
  lazymatch eval vm_compute in (Qred q) with
  | Qmake ?z 1 => rewrite (whole_power x y z) by lra
  | Qmake 1 2 => rewrite (half_power x y) by sign
  | Qmake (-1) 2 => rewrite (minus_half_power x y) by sign
  end.

Ltac small_power x z :=
  computable z; lazymatch eval vm_compute in (Z.abs z <=? 1000)%Z with true => idtac end;
  let n := eval vm_compute in (Z.abs_nat z) in
  first [ replace (powerRZ x z) with (x ^ n) by (lazymatch eval vm_compute in (0 <=? z)%Z with true => reflexivity end)
        | replace (powerRZ x z) with (/ x ^ n) by reflexivity ].

Ltac has_value x value :=
  let q := rational x in computable q; lazymatch eval vm_compute in (Qeq_bool q value) with true => idtac end.

Ltac exact_root x :=
  let q := rational x in computable q;
  lazymatch eval vm_compute in (let (a, b) := Qred q in (Z.sqrt a, Z.sqrt (Zpos b))) with (?a, ?b) =>
    has_value x (inject_Z (a * a) / inject_Z (b * b))%Q;
    replace (sqrt x) with (IZR a / IZR b) by (symmetry; apply sqrt_lem_1; lra)
  end.

Ltac small_hermite m x :=
  computable m; lazymatch eval vm_compute in (m <=? 12)%Z with true => idtac end;
  let n := eval vm_compute in (Z.to_nat m) in
  let value := eval cbv [hermite_pair snd Z.of_nat Pos.of_succ_nat Pos.succ] in (snd (hermite_pair n x)) in
  change (He m x) with value.

Ltac is_plain t :=
  lazymatch t with
  | context [power] => fail | context [powerRZ] => fail | context [Rmax] => fail | context [Rmin] => fail
  | context [Rabs] => fail | context [if _ then _ else _] => fail | _ => idtac
  end.

Ltac plain_step :=
  match goal with
  | |- context [powerRZ ?x ?z] => is_plain (x, z); first [ small_power x z | rewrite (powerRZ_by_exp x z) by sign ]
  | |- context [power ?x ?y] => is_plain (x, y);
      first [ rational_power x y | rewrite (power_by_exp x y) by sign | rewrite (power_of_0 x y) by lra ]
  | |- context [Rat (row ?c ?i) ?j] => first [ compute_term i | compute_term j | look_up (Rat (row c i) j) c ]
  | |- context [Rat ?c ?i] => first [ compute_term i | look_up (Rat c i) c ]
  | |- context [ln ?x] => has_value x 1%Q; replace (ln x) with 0 by (replace x with 1 by lra; now rewrite ln_1)
  | |- context [exp ?x] => has_value x 0%Q; replace (exp x) with 1 by (replace x with 0 by lra; now rewrite exp_0)
  | |- context [sqrt ?x] => exact_root x
  | |- context [He ?m ?x] => small_hermite m x
  | |- context [sqrt (exp ?x)] => rewrite (sqrt_of_exp x)
  | |- context [Zfloor ?x] => is_plain x; compute_floor x
  end.

(* Cases. A piecewise function has one for each of its pieces, less those that the hypotheses rule out. *)

Lemma Rmax_cases a b : a <= b /\ Rmax a b = b \/ b < a /\ Rmax a b = a.
Proof. unfold Rmax; destruct Rle_dec; lra. Qed.
Lemma Rmin_cases a b : a <= b /\ Rmin a b = a \/ b < a /\ Rmin a b = b.
Proof. unfold Rmin; destruct Rle_dec; lra. Qed.
Lemma Rabs_cases a : 0 <= a /\ Rabs a = a \/ a < 0 /\ Rabs a = - a.
Proof. unfold Rabs; destruct Rcase_abs; lra. Qed.

Ltac possible H :=
  try (exfalso; first [ lra | let A := type of H in is_closed A; revert H;
    first [ apply Rle_not_lt | apply Rlt_not_le | apply Rlt_not_eq | apply Rgt_not_eq ]; enclosed ]).

Ltac by_cases cases := let H := fresh in destruct cases as [[H ->] | [H ->]]; possible H.
Ltac by_test spec := let H := fresh in destruct spec as [H | H]; possible H; cbv iota beta.
Ltac by_integer_test spec := let H := fresh in destruct spec as [H | H]; try (exfalso; lia); cbv iota beta; revert H.

Ltac case_step :=
  match goal with
  | |- context [Rabs ?a] => is_plain a; by_cases (Rabs_cases a)
  | |- context [Rmax ?a ?b] => is_plain (a, b); by_cases (Rmax_cases a b)
  | |- context [Rmin ?a ?b] => is_plain (a, b); by_cases (Rmin_cases a b)
  | |- context [Rle_bool ?a ?b] => is_plain (a, b); by_test (Rle_bool_spec a b)
  | |- context [Rlt_bool ?a ?b] => is_plain (a, b); by_test (Rlt_bool_spec a b)
  | |- context [Req_bool ?a ?b] => is_plain (a, b); by_test (Req_bool_spec a b)
  | |- context [Z.leb ?a ?b] => is_plain (a, b); by_integer_test (Z.leb_spec a b)
  | |- context [Z.ltb ?a ?b] => is_plain (a, b); by_integer_test (Z.ltb_spec a b)
  | |- context [Z.eqb ?a ?b] => is_plain (a, b); by_integer_test (Z.eqb_spec a b)
  end.

(* The leaves. Other functions are unknowns with a few facts each, for Coq's nonlinear arithmetic. *)

Ltac unknown t facts :=
  facts; let y := fresh "y" in set (y := t) in *; clearbody y.

Ltac unknown_in t :=
  match t with
  | context [?a / ?b] => tryif let q := rational b in computable q then fail else change (a / b) with (a * / b) in *
  | context [/ ?a] => tryif let q := rational a in computable q then fail else
      unknown (/ a) ltac:(try (assert (0 < a) by sign; assert (0 < / a) by sign); try assert (a * / a = 1) by (apply Rinv_r; sign))
  end.

Ltac facts_on t :=
  match t with
  | context [sqrt ?a] => unknown (sqrt a) ltac:(pose proof (sqrt_pos a); try assert (sqrt a * sqrt a = a) by (apply sqrt_sqrt; sign))
  | context [exp ?a] => unknown (exp a) ltac:(pose proof (exp_pos a))
  | context [ln ?a] => unknown (ln a) ltac:(try first [ assert (0 < ln a) by by_shape | assert (0 <= ln a) by by_shape ])
  | context [IZR (Zfloor ?a)] => unknown (Zfloor a) ltac:(pose proof (Zfloor_lb a); pose proof (Zfloor_ub a))
  end.

Ltac everywhere step := repeat match goal with |- ?t => step t | H : ?t |- _ => step t end.
Ltac nonlinear := everywhere unknown_in; everywhere facts_on; nra.

Ltac enclose_Phi :=
  repeat match goal with |- context [Phi ?x] =>
    is_closed x; let H := fresh in
    integral_intro (RInt (fun t => exp (- t ^ 2 / 2) / sqrt (2 * PI)) 0 x) with (i_prec 80, i_relwidth 50) as H;
    change (RInt _ 0 x) with (RInt phi 0 x) in H; change (Phi x) with (1 / 2 + RInt phi 0 x);
    revert H; generalize (RInt phi 0 x); intros ? ?
  end.

Ltac by_rules := fail.
Ltac numerically bits := first [ by_rules | enclose_rules; enclose_Phi; interval with (i_prec bits) ].

Ltac at_ties :=
  identity (sin 0) as 0 by known_value; identity (cos 0) as 1 by known_value;
  identity (atan 0) as 0 by known_value; identity (Phi 0) as (1 / 2) by known_value.

Ltac compared planned :=
  lazymatch goal with
  | |- _ > _ => apply Rlt_gt; compared planned
  | |- _ >= _ => apply Rle_ge; compared planned
  | |- _ = _ => first [ same | apply Rle_antisym; solve [ planned ] ]
  | |- _ <> _ => first [ apply Rlt_not_eq; solve [ planned ] | apply Rgt_not_eq, Rlt_gt; solve [ planned ] ]
  | _ => solve [ planned ]
  end.

Ltac leaf planned :=
  first [ by_shape | compared planned |
    lazymatch goal with |- ?G =>
      tryif is_closed G then first [ compared ltac:(idtac; numerically 128%positive) | progress at_ties; repeat plain_step; leaf planned | nonlinear ]
      else first [ nonlinear | compared enclosed ]
    end ].

(* The logic. Each hypothesis is written out as a goal would be, and is then taken apart. *)

Lemma Zlt_as_reals a b : (a < b)%Z <-> IZR a + 1 <= IZR b.
Proof. rewrite <- (plus_IZR a 1). split; intros H; [ apply IZR_le | apply le_IZR in H ]; lia. Qed.
Lemma IZR_apart a b : IZR a <> IZR b -> a <> b.
Proof. congruence. Qed.
Lemma by_search x members : (if in_dec (list_eq_dec Z.eq_dec) x members then true else false) = true -> In x members.
Proof. now destruct in_dec. Qed.
Lemma not_and P Q : ~ P \/ ~ Q -> ~ (P /\ Q).
Proof. tauto. Qed.
Lemma not_iff P Q : ~ (P <-> Q) <-> P /\ ~ Q \/ ~ P /\ Q.
Proof. tauto. Qed.
Lemma not_implies (P Q : Prop) : P /\ ~ Q -> ~ (P -> Q).
Proof. tauto. Qed.
Lemma or_else (P Q : Prop) : (~ P -> Q) -> P \/ Q.
Proof. tauto. Qed.
Lemma fails_at {A} (x : A) (P : A -> Prop) : ~ P x -> ~ (forall y, P y).
Proof. firstorder. Qed.

Ltac turn H lemma := apply lemma in H; revert H.
Ltac take_apart H :=
  lazymatch type of H with
  | True => clear H
  | False => destruct H
  | _ /\ _ => let K := fresh in destruct H as [H K]; revert H K
  | _ <-> _ => let K := fresh in destruct H as [H K]; revert H K
  | _ \/ _ => destruct H as [H | H]; revert H
  | @eq Z ?a ?b => first [ exfalso; lia | is_var a; computable b; subst a | generalize (f_equal IZR H) ]
  | (_ <= _)%Z => try (exfalso; lia); generalize (IZR_le _ _ H)
  | (_ < _)%Z => try (exfalso; lia); generalize (proj1 (Zlt_as_reals _ _) H)
  | (_ >= _)%Z => turn H Z.ge_le | (_ > _)%Z => turn H Z.gt_lt | _ >= _ => turn H Rge_le | _ > _ => turn H Rgt_lt
  | _ <= _ => possible H | _ < _ => possible H
  | @eq R ?a ?b => first [ is_var a; is_closed b; subst a | possible H ]
  | ~ ?A =>
      lazymatch A with
      | True => now destruct H | False => clear H | ~ _ => turn H NNPP | _ <-> _ => turn H not_iff
      | _ /\ _ => turn H not_and_or | _ \/ _ => turn H not_or_and | _ -> _ => turn H imply_to_and
      | @eq R _ _ => try (exfalso; lra) | @eq Z _ _ => try (exfalso; lia); generalize (IZR_neq _ _ H)
      | _ <= _ => turn H Rnot_le_lt | _ < _ => turn H Rnot_lt_le | _ >= _ => turn H Rnot_ge_lt | _ > _ => turn H Rnot_gt_le
      | (_ <= _)%Z => turn H Z.nle_gt | (_ < _)%Z => turn H Z.nlt_ge
      | (_ >= _)%Z => turn H Znot_ge_lt | (_ > _)%Z => turn H Znot_gt_le
      | _ => idtac
      end
  | _ -> _ => turn H imply_to_or
  | _ => idtac
  end.

Ltac is_atom A :=
  lazymatch A with
  | _ <= _ => idtac | _ < _ => idtac | _ = _ => idtac | _ <> _ => idtac | (_ <= _)%Z => idtac | (_ < _)%Z => idtac
  end.

Ltac simplified := repeat first [ progress to_reals | plain_step; write_out | case_step; write_out ].

Ltac assume_first :=
  lazymatch goal with |- ?A -> ?G =>
    lazymatch type of A with Prop => idtac end;
    let C := fresh "conclusion" in pose (C := G); change (A -> C); write_out;
    repeat lazymatch goal with |- ?B -> _ =>
      first [ is_atom B; progress simplified | let H := fresh in intro H; take_apart H ]
    end;
    subst C
  end.

(* A closed bound on a least or a greatest member needs no cases. *)
Ltac by_lattice :=
  lazymatch goal with |- ?G => is_closed G;
    lazymatch G with
    | _ <= Rmin _ _ => apply Rmin_glb | _ < Rmin _ _ => apply Rmin_glb_lt | Rmin _ _ >= _ => apply Rle_ge
    | Rmax _ _ <= _ => apply Rmax_lub | Rmax _ _ < _ => apply Rmax_lub_lt | Rmin _ _ > _ => apply Rlt_gt
    end
  end.

Ltac settle_with planned :=
  lazymatch goal with
  | |- True => exact I
  | |- _ /\ _ => split; settle_with planned
  | |- _ <-> _ => split; settle_with planned
  | |- _ \/ _ => first [ solve [ left; settle_with planned ] | apply or_else; settle_with planned ]
  | |- ~ ?A =>
      lazymatch A with
      | False => easy
      | ~ _ => let H := fresh in intro H; apply H; clear H; settle_with planned
      | _ /\ _ => apply not_and, or_comm; settle_with planned
      | _ \/ _ => apply and_not_or; settle_with planned
      | _ <-> _ => apply not_iff; settle_with planned
      | _ -> _ => apply not_implies; settle_with planned
      | _ <= _ => apply Rlt_not_le; settle_with planned | _ < _ => apply Rle_not_lt; settle_with planned
      | _ >= _ => apply Rlt_not_ge; settle_with planned | _ > _ => apply Rle_not_gt; settle_with planned
      | (_ <= _)%Z => apply Z.nle_gt; settle_with planned | (_ < _)%Z => apply Z.nlt_ge; settle_with planned
      | (_ >= _)%Z => rewrite Z.ge_le_iff; settle_with planned | (_ > _)%Z => rewrite Z.gt_lt_iff; settle_with planned
      | _ => atom planned
      end
  | |- forall _ : ?A, _ =>
      first [ lazymatch goal with |- _ -> ?G => computable G; intros _; solve [ settle_with planned ] end
            | lazymatch type of A with Prop => assume_first | _ => intro end; write_out; settle_with planned ]
  | |- _ => atom planned
  end
with atom planned :=
  tryif progress (repeat first [ progress to_reals | plain_step; write_out ]) then settle_with planned else
  tryif lazymatch goal with |- ?G => lazymatch G with context [Rabs] => is_closed G; compared planned end end then idtac else
  tryif by_lattice then settle_with planned else
  tryif case_step then write_out; settle_with planned else
    lazymatch goal with
    | |- False => first [ lia | nonlinear ]
    | |- @eq (list _) (_ :: _) (_ :: _) => f_equal; settle_with planned
    | |- ~ @eq (list _) (_ :: _) (_ :: _) => injection; settle_with planned
    | |- @eq (list _) _ _ => reflexivity
    | |- ~ @eq (list _) _ _ => discriminate
    | |- @eq bool _ _ => reflexivity
    | |- In _ _ => apply by_search; vm_compute; reflexivity
    | |- ?relation ?a _ => lazymatch type of a with Z => integers planned | _ => leaf planned end
    | |- ~ @eq Z _ _ => integers planned
    | _ => leaf planned
    end
with integers planned :=
  lazymatch goal with |- ?G =>
    tryif computable G then clear; vm_compute; intuition congruence else
    first [ Z.div_mod_to_equations; lia |
      lazymatch G with
      | (_ >= _)%Z => apply Z.le_ge | (_ > _)%Z => apply Z.lt_gt | (_ <= _)%Z => apply le_IZR | (_ < _)%Z => apply lt_IZR
      | _ = _ => apply eq_IZR | _ <> _ => apply IZR_apart
      end; solve [ settle_with planned ]
      | nia ]
  end.

Tactic Notation "settle" "by" tactic3(planned) := solve [ write_out; settle_with ltac:(idtac; planned) ].
Ltac settle := settle by fail.

(* Up to the next variable of the statement, showing on the way that its domain is defined. *)
Ltac advance := repeat first [ lazymatch goal with |- _ /\ _ => split; [ settle | ] end | assume_first ].

Lemma not_both (P Q : Prop) : (P -> ~ Q) -> ~ (P /\ Q).
Proof. tauto. Qed.
Ltac advance_negated :=
  repeat lazymatch goal with
  | |- ~ (_ /\ _) => apply not_both; assume_first
  | |- ~ (?A -> _) => lazymatch type of A with Prop => apply not_implies; split; [ settle | ] end
  end.

(* Against any threshold, take an integer m that is past it and past `start`. *)
Tactic Notation "beyond" constr(start) ident(m) :=
  apply all_not_not_ex; let N := fresh "threshold" in intro N;
  generalize (Z.le_max_l N start) (Z.le_max_r N start); generalize (Z.max N start); intro m; do 2 assume_first.

(* Finite domains. *)

Lemma every_member {A} (x : list A) (p : A -> bool) : every x p = true -> forall a, In a x -> p a = true.
Proof. induction x as [ | b rest IH]; simpl; [ easy | ]. destruct (p b) eqn:E; [ | easy ]. intros H a [<- | I]; auto. Qed.
Lemma when (a b : bool) : (if a then b else true) = true -> a = true -> b = true.
Proof. now destruct a. Qed.

Ltac computed :=
  repeat lazymatch goal with |- _ /\ _ => split | |- forall _, _ => intro end;
  repeat match goal with
  | H : _ = true |- _ => revert H; apply when
  | H : In ?x ?members |- _ => revert x H; lazymatch goal with |- forall y, _ -> @?p y = true => apply (every_member members p) end
  end;
  vm_cast_no_check (eq_refl true).

Lemma each_entry {A} n (P : A -> Prop) (G : list A -> Prop) :
  (0 < n)%Z -> (forall a, P a -> forall x, entries (n - 1) P x -> G (a :: x)) -> forall x, entries n P x -> G x.
Proof.
  intros ? K [ | a x] [L E]; unfold len in L; simpl length in L; [ lia | ].
  apply K; [ apply E | split; [ unfold len; lia | apply E ] ].
Qed.
Lemma no_entry {A} n (P : A -> Prop) (G : list A -> Prop) : n = 0%Z -> G [] -> forall x, entries n P x -> G x.
Proof. intros -> ? [ | a x] [L _]; easy. Qed.
Lemma each_member {A} (x : list A) (G : A -> Prop) : Every x G -> forall a, In a x -> G a.
Proof. induction x; simpl; intuition (subst; auto). Qed.
Lemma each_integer a b (G : Z -> Prop) : Every (range a b) G -> forall n, (a <= n)%Z /\ (n <= b)%Z -> G n.
Proof. intros E n ?. apply (each_member _ _ E), in_map_iff. exists (Z.to_nat (n - a)). rewrite in_seq. lia. Qed.

Ltac one_by_one members :=
  compute_term members;
  repeat lazymatch goal with
  | |- Every [] _ => exact I
  | |- Every (?a :: ?rest) ?P => change (P a /\ Every rest P); apply conj
  end; cbv beta.

(* A vector of known length becomes its entries. *)
Ltac spelt_out :=
  cbv beta;
  lazymatch goal with
  | |- forall x : list _, entries ?n ?P x -> @?G x =>
      first [ apply (no_entry n P G); [ reflexivity | cbv beta ]
            | apply (each_entry n P G); [ reflexivity | spelt_out; spelt_out ] ]
  | |- forall x : list _, In x ?members -> @?G x =>
      apply (each_member members G); one_by_one members
  | _ => intro; assume_first
  end.

Ltac enumerated :=
  lazymatch goal with |- forall n : Z, (?a <= n)%Z /\ (n <= ?b)%Z -> @?G n =>
    apply (each_integer a b G); one_by_one (range a b)
  end.

(* A premise of a conditional claim, at the values at which the certificate cites it. *)
Ltac at_value K value :=
  lazymatch type of K with
  | _ /\ _ => apply proj2 in K; at_value K value
  | forall _ : ?A, _ =>
      lazymatch type of A with
      | Prop => specialize (K ltac:(settle)); at_value K value
      | _ => specialize (K value)
      end
  end.
