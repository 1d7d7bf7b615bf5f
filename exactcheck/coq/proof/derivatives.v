(* Derivatives of functions that are smooth everywhere, written out one order at a time. *)

Lemma one_order f g n x : (forall t, is_derive f t (g t)) -> Derive_n f (S n) x = Derive_n g n x.
Proof.
  intros D. rewrite <- Nat.add_1_r, <- Derive_n_comp. apply Derive_n_ext. intros t. apply is_derive_unique, D.
Qed.

Ltac differentiate :=
  unfold diff, phi;
  repeat match goal with
  | |- context [Derive_n _ (Z.to_nat ?n) _] => compute_term (Z.to_nat n)
  | |- context [Derive_n ?f O ?x] => change (Derive_n f O x) with (f x); cbv beta
  | |- context [Derive_n ?f (S ?n) ?x] =>
      erewrite (one_order f _ n x) by (intro; auto_derive; [ repeat split; sign | unfold phi; reflexivity ])
  end.
