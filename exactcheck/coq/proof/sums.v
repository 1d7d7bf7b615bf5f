(* Sums, products and `all` up to n, by induction on n. *)

Lemma induction_from a (G : Z -> Prop) : G a -> (forall n, (a <= n)%Z -> G n -> G (n + 1)%Z) -> forall n, (a <= n)%Z -> G n.
Proof. intros A S. apply Z.le_ind; [ now intros ? ? -> | exact A | exact S ]. Qed.

Lemma last_member a b c : (c = b + 1 /\ a <= c)%Z -> range a c = range a b ++ [c].
Proof.
  intros [-> ?]. unfold range. replace (Z.to_nat (b + 1 - a + 1)) with (S (Z.to_nat (b - a + 1))) by lia.
  rewrite seq_S, map_app. cbn [map]. do 2 f_equal. lia.
Qed.
Lemma Zsum_last x y : Zsum (x ++ [y]) = (Zsum x + y)%Z.
Proof. unfold Zsum. induction x; cbn [app fold_right]; rewrite ?IHx; ring. Qed.
Lemma Rsum_last x y : Rsum (x ++ [y]) = Rsum x + y.
Proof. unfold Rsum. induction x; cbn [app fold_right]; rewrite ?IHx; ring. Qed.
Lemma Zprod_last x y : Zprod (x ++ [y]) = (Zprod x * y)%Z.
Proof. unfold Zprod. induction x; cbn [app fold_right]; rewrite ?IHx; ring. Qed.
Lemma Rprod_last x y : Rprod (x ++ [y]) = Rprod x * y.
Proof. unfold Rprod. induction x; cbn [app fold_right]; rewrite ?IHx; ring. Qed.
Lemma Every_last {A} (x : list A) y P : Every (x ++ [y]) P <-> Every x P /\ P y.
Proof. induction x; simpl; tauto. Qed.

Lemma next_power x b c : c = (b + 1)%Z -> x <> 0 -> powerRZ x c = powerRZ x b * x.
Proof. intros -> ?. rewrite powerRZ_add by easy. simpl. ring. Qed.

(* A concave function lies below its tangents, which is what the integral test comes to in one step. *)
Lemma ln_tangent a b : 0 < a -> 0 < b -> ln b - ln a <= (b - a) / a.
Proof.
  intros. rewrite <- ln_div by easy. replace ((b - a) / a) with (b / a - 1) by same.
  generalize (exp_ineq1_le (ln (b / a))). rewrite exp_ln by sign. lra.
Qed.
Lemma sqrt_tangent a b : 0 < a -> 0 <= b -> sqrt b - sqrt a <= (b - a) / 2 / sqrt a.
Proof.
  intros. apply Rle_div_r; [ sign | ]. generalize (sqrt_sqrt a) (sqrt_sqrt b) (pow2_ge_0 (sqrt a - sqrt b)). lra.
Qed.
Ltac tangents f law :=
  try match goal with |- ?before -> ?after =>
    match before with context [f ?a] => match after with context [f ?b] =>
      tryif constr_eq a b then fail else generalize (law a b) (law b a)
    end end
  end.

Ltac by_induction n :=
  revert n; lazymatch goal with |- forall n, (?a <= n)%Z -> @?G n => apply (induction_from a G); cbv beta end;
  [ settle | ]; intro n; assume_first;
  repeat match goal with |- ?before -> ?after =>
    match after with context [range ?a ?c] => match before with context [range a ?b] => rewrite (last_member a b c) by lia end end
  end;
  rewrite ?map_app; cbn [map]; rewrite ?Zsum_last, ?Rsum_last, ?Zprod_last, ?Rprod_last, ?Every_last;
  repeat match goal with
  | |- context [?whole (map ?f (range ?a ?b))] => generalize (whole (map f (range a b))); intro
  | |- context [Every (range ?a ?b) ?P] => generalize (Every (range a b) P); intro
  end;
  repeat match goal with |- context [powerRZ ?x ?c] =>
    match goal with |- context [powerRZ x ?b] => rewrite (next_power x b c) by first [ lia | lra ] end
  end;
  lazymatch goal with |- context [ln] => tangents ln ln_tangent | _ => tangents sqrt sqrt_tangent end.
