(* Written by "forgetful prove --coq". Check it with coqc, from Coq 8.16 on.
   The theorems are stated in full at the end of the file. They use three definitions, "integer", "floor" and
   "first", which come next. Nothing in between has to be read. *)

Require Import Reals Lra Lia List ClassicalDedekindReals.
Open Scope R_scope.

(* A round is a real number that is an integer. *)
Definition integer (x : R) := exists n : Z, x = IZR n.

Definition floor (x : R) := IZR (up x - 1).

(* The first of from, from + 1, ... at which E holds, or from if there is none. *)
Definition is_first (from : R) (E : R -> Prop) (n : nat) :=
  E (from + INR n) /\ forall m, (m < n)%nat -> ~ E (from + INR m).

Definition first (from : R) (E : R -> Prop) : R :=
  match sig_forall_dec (fun n => ~ is_first from E n)
    (fun n => match sig_not_dec (is_first from E n) with left H => right H | right H => left H end)
  with
  | inleft (exist _ n _) => from + INR n
  | inright _ => from
  end.

Module Rules.

(* ---- Integers *)

Lemma number n : integer (IZR n).
Proof. now exists n. Qed.

Lemma sum {a b} : integer a -> integer b -> integer (a + b).
Proof. intros [m ->] [n ->]. rewrite <- plus_IZR. apply number. Qed.

Lemma product {a b} : integer a -> integer b -> integer (a * b).
Proof. intros [m ->] [n ->]. rewrite <- mult_IZR. apply number. Qed.

Lemma negative {a} : integer a -> integer (- a).
Proof. intros [m ->]. rewrite <- opp_IZR. apply number. Qed.

Lemma floored a : integer (floor a).
Proof. apply number. Qed.

Lemma later {from} n : integer from -> integer (from + INR n).
Proof. intros. rewrite INR_IZR_INZ. now apply sum, number. Qed.

Lemma found {from} E : integer from -> integer (first from E).
Proof. intros. unfold first. destruct sig_forall_dec as [[n ?]|]; auto using later. Qed.

Lemma counted {from t} : integer from -> integer t -> from <= t -> exists n, t = from + INR n.
Proof.
  intros [m ->] [n ->] H%le_IZR. exists (Z.to_nat (n - m)).
  rewrite INR_IZR_INZ, Z2Nat.id, minus_IZR by lia. lra.
Qed.

(* ---- What the symbols of arithmetic mean *)

Lemma inverse a : a = 0 /\ / a = 0 \/ (a < 0 /\ / a < 0 /\ a * / a = 1) \/ (0 < a /\ 0 < / a /\ a * / a = 1).
Proof.
  destruct (Rtotal_order a 0) as [H|[->|H]].
  - right. left. repeat split; [|apply Rinv_lt_0_compat|apply Rinv_r]; lra.
  - left. auto using Rinv_0.
  - right. right. repeat split; [|apply Rinv_0_lt_compat|apply Rinv_r]; lra.
Qed.

Lemma rounding a : floor a <= a /\ a < floor a + 1.
Proof. unfold floor. rewrite minus_IZR. destruct (archimed a). lra. Qed.

Lemma maximum a b : a <= Rmax a b /\ b <= Rmax a b /\ (Rmax a b = a \/ Rmax a b = b).
Proof. unfold Rmax. destruct Rle_dec; lra. Qed.

Lemma minimum a b : Rmin a b <= a /\ Rmin a b <= b /\ (Rmin a b = a \/ Rmin a b = b).
Proof. unfold Rmin. destruct Rle_dec; lra. Qed.

(* ---- Negation. Every formula is made of comparisons, so it can be decided. *)

Definition opposite (A B : Prop) := (A \/ B) /\ ~ (A /\ B).

Lemma not_le {a b} : opposite (a <= b) (b < a).
Proof. split; lra. Qed.
Lemma not_lt {a b} : opposite (a < b) (b <= a).
Proof. split; lra. Qed.
Lemma not_eq {a b} : opposite (a = b) (a < b \/ b < a).
Proof. split; lra. Qed.
Lemma not_true : opposite True False.
Proof. split; tauto. Qed.
Lemma not_false : opposite False True.
Proof. split; tauto. Qed.
Lemma not_and {A A' B B'} : opposite A A' -> opposite B B' -> opposite (A /\ B) (A' \/ B').
Proof. unfold opposite. tauto. Qed.
Lemma not_or {A A' B B'} : opposite A A' -> opposite B B' -> opposite (A \/ B) (A' /\ B').
Proof. unfold opposite. tauto. Qed.
Lemma not_if {A A' B B'} : opposite A A' -> opposite B B' -> opposite (A -> B) (A /\ B').
Proof. unfold opposite. tauto. Qed.

Lemma indirectly {A A'} : opposite A A' -> (A' -> False) -> A.
Proof. unfold opposite. tauto. Qed.
Lemma cases {A A' B : Prop} : opposite A A' -> (A -> B) -> A' \/ B.
Proof. unfold opposite. tauto. Qed.

(* ---- The terms of a sum *)

Lemma weak {a b} : a <= b -> 0 <= b - a.
Proof. lra. Qed.
Lemma strict {a b} : a < b -> 0 < b - a.
Proof. lra. Qed.
Lemma weakened {a b} : a < b -> 0 <= b - a.
Proof. lra. Qed.
Lemma gain a b : integer a -> integer b -> a < b -> 0 <= b - a - 1.
Proof. intros [m ->] [n ->] H%lt_IZR. rewrite <- !minus_IZR. apply IZR_le. lia. Qed.
Lemma weak_times {a b} : 0 <= a -> 0 <= b -> 0 <= a * b.
Proof. apply Rmult_le_pos. Qed.
Lemma strict_times {a b} : 0 < a -> 0 < b -> 0 < a * b.
Proof. apply Rmult_lt_0_compat. Qed.
Lemma multiple w {a b} : a = b -> w * (b - a) = 0.
Proof. intros ->. lra. Qed.

Ltac distribute := repeat match goal with |- context [/ (?a * ?b)] => rewrite (Rinv_mult a b) end.

(* ---- Phases *)

Lemma next from n : from + INR (S n) = from + INR n + 1.
Proof. rewrite S_INR. lra. Qed.

Lemma onward {from} (I : R -> Prop) : integer from ->
  I from ->
  (forall t, integer t -> from <= t /\ I t -> I (t + 1)) ->
  forall t, integer t -> from <= t -> I t.
Proof.
  intros whole entry step t Ht H. destruct (counted whole Ht H) as [n ->]. clear Ht H. induction n.
  - simpl. now rewrite Rplus_0_r.
  - rewrite next. pose proof (pos_INR n). apply step; [now apply later|]. split; [lra|easy].
Qed.

(* A rank is a quantity, with the amount by which it falls. *)
Definition rank := ((R -> R) * R)%type.

Fixpoint progress (ranks : list rank) (t : R) : Prop :=
  match ranks with
  | nil => False
  | (r, e) :: rest => 0 <= r t /\ r (t + 1) <= r t + - e \/ r (t + 1) <= r t /\ progress rest t
  end.

Fixpoint positive (ranks : list rank) : Prop :=
  match ranks with nil => True | (_, e) :: rest => 0 < e /\ positive rest end.

Lemma archimedes e r : 0 < e -> exists n, r < INR n * e.
Proof.
  intros. destruct (archimed (r / e)) as [above _]. exists (Z.to_nat (up (r / e))).
  assert (IZR (up (r / e)) <= INR (Z.to_nat (up (r / e)))) by (rewrite INR_IZR_INZ; apply IZR_le; lia).
  replace r with (r / e * e) at 1 by (field; lra). apply Rmult_lt_compat_r; lra.
Qed.

(* From any round in P, the rounds reach Done, if each step that does not makes progress. *)
Lemma descends ranks : positive ranks -> forall (P : R -> Prop) (Done : Prop),
  (forall t, P t -> Done \/ P (t + 1) /\ progress ranks t) -> forall t, P t -> Done.
Proof.
  induction ranks as [|[r e] rest inner]; simpl; intros falls P Done step t Pt.
  { destruct (step t Pt); tauto. }
  destruct falls as [He falls]. destruct (archimedes e (r t) He) as [n Hn]. revert t Pt Hn.
  induction n; intros t Pt Hn.
  - apply (inner falls (fun s => P s /\ r s < 0)) with t; [|simpl in Hn; split; [easy|lra]].
    intros s [Ps Hs]. destruct (step s Ps) as [|[? [[]|[]]]]; [tauto|lra|]. right. repeat split; auto. lra.
  - apply (inner falls (fun s => P s /\ r s < INR (S n) * e)) with t; [|easy].
    intros s [Ps Hs]. destruct (step s Ps) as [|[? [[]|[]]]]; [tauto| |].
    + left. apply (IHn (s + 1)); auto. rewrite S_INR in Hs. lra.
    + right. repeat split; auto. lra.
Qed.

Section Until.
Context {from : R} (I E : R -> Prop) {E' : R -> Prop} (ranks : list rank).
Hypothesis whole : integer from.
Hypothesis decided : forall t, opposite (E t) (E' t).
Hypothesis entry : I from /\ positive ranks.
Hypothesis step : forall t, integer t -> from <= t /\ I t /\ E' t -> I (t + 1) /\ (E (t + 1) \/ progress ranks t).

Let unended n := forall m, (m < n)%nat -> ~ E (from + INR m).

Lemma stepped n : I (from + INR n) -> ~ E (from + INR n) ->
  I (from + INR (S n)) /\ (E (from + INR (S n)) \/ progress ranks (from + INR n)).
Proof.
  intros. rewrite next. apply step; [now apply later|].
  pose proof (pos_INR n). destruct (decided (from + INR n)). split; [lra|tauto].
Qed.

Lemma kept n : unended n -> I (from + INR n).
Proof.
  induction n; intros H.
  - simpl. rewrite Rplus_0_r. apply entry.
  - apply stepped; [apply IHn; intros m ?|]; apply H; lia.
Qed.

Lemma reached : exists n, is_first from E n.
Proof.
  assert (extend : forall n, unended n -> ~ E (from + INR n) -> unended (S n)).
  { intros n H ? m ?. destruct (Nat.eq_dec m n) as [->|]; [easy|apply H; lia]. }
  assert (at_first : unended 0) by (intros m ?; lia).
  apply (descends ranks (proj2 entry) (fun t => exists n, t = from + INR n /\ unended n)) with (from + INR 0); [|eauto].
  intros t [n [-> H]]. destruct (decided (from + INR n)) as [[ended|?] ?]; [left; now exists n|].
  assert (going : ~ E (from + INR n)) by tauto.
  destruct (stepped n (kept n H) going) as [_ [ended|?]].
  - left. exists (S n). split; [easy|now apply extend].
  - right. split; [|easy]. exists (S n). rewrite next. auto.
Qed.

Lemma until : let T := first from E in
  (forall t, integer t -> (from <= t /\ t <= T -> I t) /\ (from <= t /\ t < T -> E' t)) /\ (from <= T /\ E T /\ I T).
Proof.
  unfold first. destruct sig_forall_dec as [[n H]|none]; [|destruct reached as [n ?]; now destruct (none n)].
  assert (before : unended n) by (intros m ? ?; apply H; intros [_ B]; now apply (B m)).
  assert (ended : E (from + INR n)) by (destruct (decided (from + INR n)); unfold is_first in H; tauto).
  pose proof (pos_INR n). split; [|repeat split; [lra|easy|now apply kept]].
  intros t Ht. split; intros [since upto]; destruct (counted whole Ht since) as [m ->].
  - assert (m <= n)%nat by (apply INR_le; lra). apply kept. intros j ?. apply before. lia.
  - assert (m < n)%nat by (apply INR_lt; lra). pose proof (before m). destruct (decided (from + INR m)). tauto.
Qed.
End Until.

End Rules.
