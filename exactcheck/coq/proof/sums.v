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
  end.
