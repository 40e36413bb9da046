from django.db import migrations

GUARD = """
CREATE FUNCTION emendo_refuse_prompt_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' OR to_jsonb(NEW) - 'active' <> to_jsonb(OLD) - 'active' THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'A prompt version cannot be changed.';
    END IF;
    RETURN NEW;
END
$$;
CREATE TRIGGER immutable_prompt BEFORE UPDATE OR DELETE ON emendo_promptversion
FOR EACH ROW EXECUTE FUNCTION emendo_refuse_prompt_change();
"""


class Migration(migrations.Migration):
    dependencies = [("emendo", "0001_initial")]

    operations = [migrations.RunSQL([GUARD], "DROP FUNCTION emendo_refuse_prompt_change CASCADE")]
