(* The Gaussian integral, as Phi x * (1 - Phi x) = RInt (wedge x) 0 1 / PI, and the tail bound that follows. *)

Definition wedge (x u : R) := exp (- x ^ 2 / 2) * exp (- (x * u) ^ 2 / 2) / (1 + u ^ 2).

Ltac smooth := apply (ex_derive_continuous (V := R_NormedModule)); unfold wedge, phi; auto_derive; repeat split; nra.

Lemma wedge_integrable x : ex_RInt (wedge x) 0 1.
Proof. apply (ex_RInt_continuous (wedge x)). intros. smooth. Qed.

Lemma arctangent c : is_RInt (fun u => c / (1 + u ^ 2)) 0 1 (c * PI / 4).
Proof.
  replace (c * PI / 4) with (c * atan 1 - c * atan 0) by (rewrite atan_0, atan_1; lra).
  apply (is_RInt_derive (fun u => c * atan u)); intros; [ auto_derive; [ easy | field; nra ] | smooth ].
Qed.

Lemma wedge_slope x u : is_derive (fun z => wedge z u) x (- x * (exp (- x ^ 2 / 2) * exp (- (x * u) ^ 2 / 2))).
Proof. unfold wedge. auto_derive; [ easy | align (exp (- x ^ 2 / 2)); align (exp (- (x * u) ^ 2 / 2)); field; nra ]. Qed.

Lemma wedge_derivative x : is_derive (fun z => RInt (wedge z) 0 1) x (PI * phi x * (1 - 2 * Phi x)).
Proof.
  assert (slope := fun x u => is_derive_unique _ _ _ (wedge_slope x u)).
  replace (PI * phi x * (1 - 2 * Phi x)) with (RInt (fun u => Derive (fun z => wedge z u) x) 0 1).
  - apply (is_derive_RInt_param wedge); try (apply filter_forall; intros).
    + eexists. apply wedge_slope.
    + intros u _. eapply continuity_2d_pt_ext; [ intros; symmetry; apply slope | ].
      repeat first [ apply continuity_2d_pt_id1 | apply continuity_2d_pt_id2 | apply continuity_2d_pt_const
                   | apply (continuity_1d_2d_pt_comp exp); [ reg | ] | apply continuity_2d_pt_opp | apply continuity_2d_pt_mult ].
    + apply wedge_integrable.
  - pose (F u := - 2 * PI * phi x * Phi (x * u)).
    replace (PI * phi x * (1 - 2 * Phi x)) with (F 1 - F 0) by (unfold F; rewrite Rmult_0_r, Rmult_1_r, Phi_0; field).
    erewrite RInt_ext by (intros; apply slope). apply is_RInt_unique, (is_RInt_derive F); intros u _; [ | smooth ].
    unfold F. auto_derive; [ easy | unfold phi ].
    replace (- 2 * PI) with (- (sqrt (2 * PI) * sqrt (2 * PI))) by (rewrite sqrt_sqrt by sign; ring). field. sign.
Qed.

Lemma gaussian_integral x : PI * (Phi x * (1 - Phi x)) = RInt (wedge x) 0 1.
Proof.
  pose (f z := PI * (Phi z * (1 - Phi z)) - RInt (wedge z) 0 1).
  assert (D : forall z, is_derive f z 0).
  { intros z. rewrite <- (Rminus_diag_eq _ _ (eq_refl (PI * phi z * (1 - 2 * Phi z)))).
    apply (is_derive_minus (V := R_NormedModule)); [ auto_derive; [ easy | ring ] | apply wedge_derivative ]. }
  assert (f x = f 0).
  { destruct (Rtotal_order x 0) as [ | [-> | ]]; [ | | symmetry ]; try reflexivity; apply (eq_is_derive f); intros; first [ apply D | lra ]. }
  enough (RInt (wedge 0) 0 1 = 1 * PI / 4) by (unfold f in *; rewrite Phi_0 in *; lra).
  rewrite <- (is_RInt_unique _ _ _ _ (arctangent 1)). apply RInt_ext. intros u _. unfold wedge.
  identity (exp 0) as 1 by known_value. now rewrite Rmult_1_r.
Qed.

Lemma Phi_product x : 0 < Phi x * (1 - Phi x) <= exp (- x ^ 2 / 2) / 4.
Proof.
  assert (0 < RInt (wedge x) 0 1) by (apply RInt_gt_0; intros; [ lra | unfold wedge; sign | smooth ]).
  enough (RInt (wedge x) 0 1 <= exp (- x ^ 2 / 2) * PI / 4) by (rewrite <- gaussian_integral in *; generalize PI_RGT_0; nra).
  refine (is_RInt_le _ _ 0 1 _ _ _ (RInt_correct _ _ _ (wedge_integrable x)) (arctangent _) _); [ lra | intros u _ ].
  apply Rmult_le_compat_r; [ sign | ]. generalize (exp_pos (- x ^ 2 / 2)).
  enough (exp (- (x * u) ^ 2 / 2) <= exp 0) by (rewrite exp_0 in *; nra). apply exp_le. nra.
Qed.

(* The tail beyond x, as a share of exp (- x ^ 2 / 2) / 2. s is the sign of x. *)
Definition tail_share (s x : R) := (1 + s - 2 * s * Phi x) / exp (- x ^ 2 / 2).
Lemma tail_share_bounds s x : s = 1 \/ s = -1 -> 0 <= s * x -> 0 < tail_share s x <= 1.
Proof.
  intros S ?. assert (s * (1 / 2) <= s * Phi x).
  { rewrite <- Phi_0. apply (monotone s (fun t => s * Phi t) (fun t => phi t * (s * s)) 0 x S); intros; try lra.
    - auto_derive; [ easy | destruct S as [-> | ->]; ring ].
    - apply Rmult_le_pos; [ unfold phi; sign | nra ]. }
  destruct (Phi_product x). unfold tail_share.
  split; [ apply Rdiv_lt_0_compat | apply Rle_div_l ]; try apply exp_pos; destruct S as [-> | ->]; nra.
Qed.
